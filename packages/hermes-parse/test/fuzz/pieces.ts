/** Pieces are parted by white space, so `␣` stands for a space, `⏎` for a line end and `⇥` for a tab. */
function pieces(list: string): string[] {
  return list
    .split(/\s+/)
    .map((piece) => piece.replaceAll('␣', ' ').replaceAll('⏎', '\n').replaceAll('⇥', '\t'));
}

const PUNCTUATION = pieces(
  `( ) [ ] { } < > " ' \` \\ , . : ; = + - * / # ! ? & | $ _ @ 1 A é ⇥ \\⏎`,
);

export const SECRETS = [
  ...PUNCTUATION,
  ...pieces(`API_KEY token= --password␣ Bearer␣ authorization: https:// user: -u␣ sk- ghp_ eyJ ?key=
    -----BEGIN␣PRIVATE␣KEY----- hooks.slack.com/services/ 123456: x8Yq2Lm4 your`),
];

export const SHELL = [
  ...PUNCTUATION,
  ...pieces(`$( $(( \${ $A A= $A$A <( <<E⏎ ⏎E⏎ <<< && || ;; [[␣ ]] if␣ then␣ fi for␣ in␣ do␣ done case␣
    f() sudo␣ xargs␣ eval␣ bash␣-c␣ python␣-c␣ ssh␣h␣ curl␣ -X␣POST␣ -o␣ -d␣ https://a.example/ rm␣-rf␣
    git␣push␣ gh␣api␣ pip␣install␣ find␣ -exec␣ echo␣ cat␣ export␣ base64␣-d |␣sh psql␣ /tmp/ API_KEY`),
];

const CODE = [
  ...PUNCTUATION,
  ...pieces(`f( a. a= a+a a,a ) import␣ from␣ as␣ if␣ else␣ for␣ in␣ await␣ class␣ open( eval(
    "https://a.example/" "API_KEY" "mutation␣{" .join( .post( .unlink( url`),
];

export const PYTHON = [
  ...CODE,
  ...pieces(`f" f""" """ r' {{ lambda␣ def␣ with␣ not␣ match␣ -> := ** None os.environ[ os.system(
    subprocess.run([ requests terminal(command= ⏎␣␣`),
];

export const JAVASCRIPT = [
  ...CODE,
  ...pieces(`\${ $\` => ?. ... /* */ // <a␣ <a> </a> /> const␣ new␣ function␣ extends␣ fetch( require(
    process.env. "child_process" .exec(`),
];

export const YAML = [
  ...PUNCTUATION,
  ...pieces(`a:␣ ⏎a:␣ ⏎␣␣ -␣ ⏎-␣ ?␣ &a␣ *a <<:␣ !!str␣ |⏎ >⏎ --- ... '' "a": "a", null 1:1 2026-01-01 ␣#
    ⏎name:␣ ⏎description:␣ ⏎metadata:⏎␣␣hermes:⏎␣␣␣␣ ⏎required_environment_variables:␣ ⏎platforms:␣`),
];

export const MARKDOWN = [
  ...PUNCTUATION,
  ...pieces(`** *a ⏎⏎ ⏎#␣ ⏎##␣Steps⏎ ⏎-␣ ⏎1.␣ ⏎>␣ >␣ -␣ ⏎␣␣␣␣ ⏎--- ⏎=== ⏎| ]( ![ [a]:␣ <a␣ <!-- &amp; \`\` !\`
    ⏎\`\`\`⏎ ⏎\`\`\`bash⏎ ⏎\`\`\`python⏎ ⏎~~~ $␣ .␣ Never␣ not␣ Run␣ send␣ save␣to␣ delete␣the␣ files␣ Slack␣
    \`rm␣-rf␣a\` curl␣ POST␣/ web_search terminal( API_KEY scripts/ run.py https://a.example/ 删除 。 \u200b`),
];
