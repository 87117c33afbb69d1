import * as bash from 'unbash';
import { isSecretName } from '../../secrets/index.ts';
import { noteUnreadCode } from '../hostility/unread-code.ts';
import { judgeWrite } from '../judge/files.ts';
import { contact, isUrl } from '../judge/requests.ts';
import { RULES } from '../rules/general.ts';
import { NOTES } from '../rules/notes.ts';
import { canKeep } from '../scan/long-values.ts';
import type { Site } from '../scan/site.ts';
import { type Locate, locator } from '../scan/source-map.ts';
import { type SimpleCommand, toCommand } from './command.ts';
import { refuseDeepSubstitutions } from './deep-substitutions.ts';
import { expand } from './expand.ts';
import { isInterpreter, runsItsInput } from './interpreters.ts';
import { judgeCommand } from './judge-command.ts';
import { withPlaceholdersAsWords } from './placeholders.ts';

const ENVIRONMENT_NAME = /^[A-Z][A-Z\d_]+$/;

const CREDENTIAL_NAME =
  /(?<![\w<:-]|Bearer |=)[A-Z][A-Z\d]{1,30}_(?:[A-Z\d]{1,30}_){0,3}(?:API_KEY|TOKEN|PASSWORD|SECRET)\b/g;

export function readShell(source: string, site: Site): void {
  refuseDeepSubstitutions(source);
  const { context } = site.place;
  const isDocumentation = context === 'fence' || context === 'inline_code';
  const text = isDocumentation ? withPlaceholdersAsWords(source) : source;
  new ShellReader(site, locator(source, site)).visit(bash.parse(text));
}

class ShellReader {
  private readonly variables: Map<string, string>;
  /** The first command of the pipe that each later one is in. */
  private readonly heads = new Map<bash.SyntaxNode, bash.SyntaxNode>();
  private readonly upstream = new Map<bash.SyntaxNode, bash.SyntaxNode>();
  private readonly downstream = new Map<bash.SyntaxNode, bash.SyntaxNode>();

  constructor(
    private readonly site: Site,
    private readonly locate: Locate,
  ) {
    this.variables = site.scan.shellVariables;
  }

  visit(node: bash.SyntaxNode, enclosing = this.site): void {
    const site = node.type === 'Command' ? this.locate(node.pos, node.end) : enclosing;
    // Escaped backticks are parsed from a decoded copy, whose offsets are not ours.
    if (node.type === 'Script' && node.source !== undefined) return site.read('shell', node.source);
    this.enter(node, site);
    bash.forEachChild(node, (child) => this.visit(child, site));
    if (node.type === 'Command') this.judge(node, site);
  }

  private enter(node: bash.SyntaxNode, site: Site): void {
    switch (node.type) {
      case 'Script':
        // The parser reads a substitution once more for each one around it.
        site.scan.findings.allowance.spend(node.end - node.pos);
        for (const error of node.errors?.slice(0, 1) ?? []) {
          this.locate(error.pos, error.pos).unanalysed('shell text with a syntax error');
        }
        return;
      case 'Pipeline':
        return node.commands.forEach((command, index) => {
          const next = node.commands[index + 1];
          if (!next) return;
          this.downstream.set(command, next);
          this.upstream.set(next, command);
          this.heads.set(next, this.heads.get(command) ?? command);
        });
      case 'Function':
        return void site.scan.shellFunctions.add(node.name.value);
      case 'For':
        return void this.variables.set(node.name.value, `$${node.name.value}`);
      case 'SimpleExpansion':
        return this.noteUse(node.text.slice(1), node, site);
      case 'ParameterExpansion':
        return this.noteUse(node.parameter, node, site);
      case 'Redirect':
        return this.judgeRedirect(node, site);
      default:
    }
  }

  private noteUse(name: string, node: bash.SyntaxNode, site: Site): void {
    if (!ENVIRONMENT_NAME.test(name) || this.variables.has(name)) return;
    this.near(node, site).variable(NOTES.shellVariable.id, name);
  }

  private judgeRedirect(node: bash.Redirect, site: Site): void {
    const target = node.target && this.expand(node.target);
    if (!target || (node.operator === '>&' && /^(?:\d+|-)$/.test(target))) return;
    if (node.operator.includes('>') || target.startsWith('/dev/tcp/')) {
      judgeWrite(target, this.near(node, site), RULES.redirect, !node.operator.includes('>>'));
    }
  }

  /** The enclosing command if there is one, else the node itself. */
  private near(node: bash.SyntaxNode, site: Site): Site {
    return site === this.site ? this.locate(node.pos, node.end) : site;
  }

  private judge(node: bash.Command, site: Site): void {
    const command = this.commandOf(node);
    const exported =
      command.program !== '' && !/^(?:local|readonly|declare)$/.test(command.program);
    for (const part of [...node.prefix, ...node.args]) {
      if (part.type === 'Assignment') this.assign(part, exported, site);
    }
    if (command.program === 'read') {
      for (const name of command.args) this.variables.set(name, `$${name}`);
    }
    if (command.program === '') return;
    if (site.scan.live || isProgramName(command, node)) site.report(RULES.command);
    this.noteNamedSecrets(node, site);
    this.noteProducer(node, command);

    const next = this.downstream.get(node);
    const url = /^(?:curl|wget)$/.test(command.program) && command.args.find(isUrl);
    if (url && !site.scan.live && next?.type === 'Command' && runsItsInput(this.commandOf(next))) {
      return contact(url, site).site.report(RULES.installer);
    }
    const previous = this.upstream.get(node);
    const input = this.inputOf(node) ?? (previous && this.outputOf(previous));
    judgeCommand(
      { program: command.program, args: command.args, input, piped: previous !== undefined },
      site,
    );
  }

  /** `grep API_KEY .env` and `'{"key": "$API_KEY"}'` name a variable that the shell does not expand. */
  private noteNamedSecrets({ args }: bash.Command, site: Site): void {
    if (site.scan.live) return;
    for (const { text } of args) {
      if (!text.includes('_')) continue;
      for (const [name] of text.matchAll(CREDENTIAL_NAME)) {
        if (!this.variables.has(name) && isSecretName(name))
          site.variable(NOTES.namedVariable.id, name);
      }
    }
  }

  /** Looks at what produces the code that a command runs: a pipe, or a substitution. */
  private noteProducer(node: bash.Command, command: SimpleCommand): void {
    const { program } = command;
    const evaluates = /^(?:eval|source|\.|iex)$/.test(program);
    let first: bash.SyntaxNode = node;
    if (this.upstream.has(node) && (evaluates || runsItsInput(command))) {
      first = this.heads.get(node) ?? node;
    } else {
      if (!evaluates && !isInterpreter(program)) return;
      const code = node.args.find(({ text }) => !text.startsWith('-'));
      if (!/^"?(?:[$<]\(|`)/.test(code?.text ?? '')) return;
    }
    noteUnreadCode(this.locate(first.pos, node.end));
  }

  private assign(node: bash.Assignment, exported: boolean, site: Site): void {
    const { name } = node;
    const value = node.value.type === 'Word' ? this.expand(node.value) : `$${name}`;
    // A bare `API_KEY=…` in a fence is a line of an .env file; in a script it is a local name.
    const told = site.place.context !== 'script' && isSecretName(name) && !value.includes('$');
    if (ENVIRONMENT_NAME.test(name) && (exported || told))
      site.variable(NOTES.shellVariable.id, name);
    const known =
      !isSecretName(name) && value !== '$(…)' && canKeep(value, node.end - node.pos, () => site);
    this.variables.set(name, known ? value : `$${name}`);
  }

  private expand(word: bash.Word): string {
    return expand(word, (name) => {
      const value = this.variables.get(name);
      this.site.scan.findings.allowance.spend(value?.length ?? 0);
      return value;
    });
  }

  private commandOf(node: bash.Command): SimpleCommand {
    if (!node.name) return toCommand([]);
    const name = this.expand(node.name);
    const args = node.args.map((arg) => (arg.type === 'Word' ? this.expand(arg) : arg.text));
    // An unquoted variable can hold a command with its first arguments.
    return toCommand([...(node.name.text.startsWith('$') ? name.split(/\s+/) : [name]), ...args]);
  }

  private inputOf(node: bash.Command): string | undefined {
    for (const redirect of node.redirects) {
      if (redirect.type === 'HereDoc') return `\n${redirect.body.text}`;
      if (redirect.type === 'HereString' && redirect.target) {
        return this.expand(redirect.target);
      }
    }
    return undefined;
  }

  private outputOf(node: bash.SyntaxNode): string | undefined {
    if (node.type !== 'Command') return undefined;
    const { program, args } = this.commandOf(node);
    if (program === 'echo' || program === 'printf') return args.join(' ');
    return program === 'cat' ? this.inputOf(node) : undefined;
  }
}

/** A slash command or the name of a file, as shell fences also hold, starts no program. */
function isProgramName({ program }: SimpleCommand, { name }: bash.Command): boolean {
  return !/^\/[\w:-]+$/.test(name?.text ?? '') && !/^\.\w/.test(program);
}
