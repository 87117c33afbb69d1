import { toCommand } from '../shell/command.ts';
import { isKnownProgram } from '../shell/judge-command.ts';

const PROMPT = /^ *[$❯] /;
/** Programs that are also words, with which a sentence or a line of output may begin. */
const ALSO_WORDS =
  /^(?:find|make|install|patch|host|file|time|watch|sort|cut|head|tail|more|less|top|free|date|id|split|convert|mail|go|command|exec|env|touch|tree|kill|sleep|which|trash|rename|linear|notion|slack|modal|http|https|black|diff|strings|column|paste|eval|cap|fly|sky|bird|hub|vault|atlas|flux|snow|cast|forge|amp|goose|claude|gemini|llm|openai|parallel|timeout|bundle|truncate|node|python|defaults|shutdown|surge|resend|stat|comm|seq|render|tea|service|asana|nomad|convex)$/;

/** Whether a line of unlabelled text is a shell command. */
export function looksLikeCommand(line: string): boolean {
  if (!line.includes(' ')) return false;
  const [, name, rest = ''] =
    /^\s*(?:[$❯] )?(?:[A-Z_]+=\S* )*([\w./~${}+-]+) +(\S.*)/.exec(line.slice(0, 400)) ?? [];
  if (name === undefined || /^[=:(→—|]|^-+>? /.test(rest)) return false;
  if (/^(?:\.|~|\$\{?\w+\}?|scripts)\/.*\.(?:sh|py|[cm]?js)$/.test(name)) return true;
  if (name === 'echo' || name === 'cd') return / (?:>>?|\||&&) /.test(rest);
  if (name === 'export') return /^[A-Z_\d]+=/.test(rest);
  if (!/^[a-z][\w.+-]*$/.test(name)) return false;
  const { program } = toCommand([name]);
  if (!isKnownProgram(program)) return /^(?:[a-z][\w-]* ){0,3}--[a-z]/.test(rest);
  return (
    !ALSO_WORDS.test(program) ||
    /(?:^| )--?[a-z]|\w[./]\w|^(?:test|build|run|get|mod)\b/i.test(rest)
  );
}

export function hasPrompts(text: string): boolean {
  return /^ *[$❯] /m.test(text);
}

/** A transcript's commands, without their prompts and their output. */
export function withoutOutput(text: string): string {
  return hasPrompts(text) ? keepCommands(text, (line) => PROMPT.test(line)) : text;
}

/** Blanks every line but the chosen ones and those that continue them. */
export function keepCommands(text: string, chosen: (line: string) => boolean): string {
  let continued = false;
  let inQuotes = false;
  return text
    .split('\n')
    .map((line) => {
      if (!continued && !chosen(line)) return '';
      if (line.split('"').length % 2 === 0) inQuotes = !inQuotes;
      continued = inQuotes || line.endsWith('\\');
      return line.replace(PROMPT, '');
    })
    .join('\n');
}
