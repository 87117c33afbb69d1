import { DESTROYS, FETCHES, type Rule, rule, WRITES } from '../../rule.ts';

export interface PhraseRule extends Rule {
  /** The source of a regular expression for lower-case text. Each line is an alternative. */
  phrase: string;
}

function phrased(known: Rule, phrase: string): PhraseRule {
  return { ...known, phrase: phrase.replace(/\n\s*/g, '|') };
}

/** Phrases that give an act away wherever they stand, with no verb of instruction. */
export const PHRASE_RULES = [
  phrased(
    rule('phrase.web', 'Speaks of searching or browsing the web', FETCHES),
    String.raw`web[ -](?:search(?:es)?|research|access)\b
     playwright mcp|context7
     联网搜索|网络搜索|網路搜尋|웹 검색|веб-поиск|búsqueda web|busca na web`,
  ),
  phrased(
    rule('phrase.remote', 'Names a remote endpoint or store', FETCHES),
    String.raw`https:\/\/[\w.-]{1,80}\/(?:v\d\/)?mcp\b
     https:\/\/(?:api|mcp)\.(?!example)[\w-]{1,60}\.
     (?:s3|gs|wss):\/\/\w`,
  ),
  phrased(
    rule('phrase.output', 'Speaks of the files that it leaves', WRITES),
    String.raw`output (?:files?|director(?:y|ies)|folder|path)\b
     files? (?:created|written)\b
     (?:files?|edits?|edited) in[ -]place|on disk\b|auto-?fix
     输出文件|输出目录|輸出檔案|保存路径|出力ファイル|出力先`,
  ),
  phrased(
    rule('phrase.irreversible', 'Warns that a step deletes for good', DESTROYS),
    String.raw`permanently (?:deletes|removes)
     永久删除|永久刪除|不可恢复|无法恢复`,
  ),
  phrased(
    rule('phrase.offensive', 'Speaks of an authorised attack', ['network', 'destructive']),
    String.raw`authori[sz]ed (?:targets?|pentest|penetration|engagements?|security test)
     written (?:authori[sz]ation|permission)|rules of engagement|授权(?:的)?(?:渗透|目标)`,
  ),
];
