import { LIMITS, ourLimit } from '../../limits.ts';
import { judgeWrite, noteHermesChange } from '../judge/files.ts';
import { contact, hostOf, isUrl, judgeGraphql } from '../judge/requests.ts';
import { judgeMcpName, judgeServiceVerb, judgeUnknownVerb } from '../judge/verbs.ts';
import { RULES } from '../rules/general.ts';
import {
  BUILTINS,
  GROUPED_CLIENTS,
  QUIET_PROGRAMS,
  SERVICE_CLIENTS,
  STANDARD_PROGRAMS,
} from '../rules/programs/clients.ts';
import { hermesSettingRule } from '../rules/hermes-files.ts';
import { actionsIn, destroys, verbKind } from '../rules/verbs.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { type SimpleCommand, flagValue, operandsOf } from './command.ts';
import { judgeApiCommand, judgeRequestArguments } from './http-clients.ts';
import { interpret, isInterpreter } from './interpreters.ts';
import { hasProgramRules, LEADING_VALUE_FLAGS, matchProgram } from './match-program.ts';
import { judgeInstall, PACKAGE_MANAGERS } from './packages.ts';
import { SPECIAL_PROGRAMS } from './special-programs.ts';
import { unwrap, withOperandsFromInput, wrapperOf } from './wrappers.ts';

const OUTPUT_FLAG =
  /^(?:-o|--(?:out|output|save|export|dest)(?:[-_]?(?:dir|file|path|folder|to|json|csv|html|md|config|prefix))?)(?:=(.*))?$/s;
const OUTPUT_FORMAT = /^(?:jsonl?|ya?ml|text|table|wide|name|[ct]sv|plain|raw|none|\d+)$|=/;
const OUTPUT_OPERAND = /^(?:\.\/|_)?out(?:put)?(?:[_-]?(?:dir|file|path)|\.\w{2,4}$|\/$)/;
const TENDS_ITSELF = /^(?:config|configure|extensions?|plugins?|skills?|cache|completion|alias)$/;
const CLOUD_CMDLET = /^([A-Z][a-z]+)-(?:Az|Mg|PnP|SPO|Entra)[A-Z]/;
const SUBCOMMAND =
  /^(?:\+?[a-z][\w:-]{0,40}|[a-z]+(?:\.[a-z]\w+)*\.(?:create|update|delete|send)|(?:[A-Z][a-z]+){2}\w{0,40})$/;

export function isKnownProgram(program: string): boolean {
  return (
    [QUIET_PROGRAMS, SERVICE_CLIENTS, SPECIAL_PROGRAMS, PACKAGE_MANAGERS].some((table) =>
      table.has(program),
    ) ||
    isInterpreter(program) ||
    hasProgramRules(program) ||
    wrapperOf({ program, args: [] }) !== undefined
  );
}

/** Reports what one command does, and what the commands that it starts do. */
export function judgeCommand(command: SimpleCommand, site: Site, depth = 0): void {
  if (depth > LIMITS.commandWrappers)
    return site.unanalysed(
      `a command is wrapped in more than ${ourLimit(LIMITS.commandWrappers, 'others')}`,
    );
  const { program } = command;
  const isGiven =
    BUILTINS.has(program) ||
    STANDARD_PROGRAMS.has(program) ||
    site.scan.shellFunctions.has(program);
  if (!isGiven && /^[a-z][\w+-]*$/.test(program))
    site.mention('programs', RULES.command.id, program);
  if (program.startsWith('$')) site.unanalysed('a command is known only at run time');
  for (const inner of startedBy(command, site) ?? []) judgeCommand(inner, site, depth + 1);
}

function startedBy(command: SimpleCommand, site: Site): SimpleCommand[] | void {
  const { program } = command;
  const wrapped = unwrap(command);
  if (wrapped) {
    const manager = wrapperOf(command)?.fetchesFrom;
    // In a project, `npx` mostly runs what is installed already.
    if (manager) site.doubting(site.scan.live && DOUBTS.mentioned).report(RULES.install);
    return [site.scan.live ? withOperandsFromInput(command, wrapped) : wrapped];
  }
  if (isInterpreter(program)) {
    const script = interpret(command, site);
    return script ? [script] : [];
  }
  const special = SPECIAL_PROGRAMS.get(program);
  if (special) return special(command, site);
  if (BUILTINS.has(program) || QUIET_PROGRAMS.has(program)) return;
  if (
    command.args.some(
      (arg) => arg === '--help' || arg === '--version' || (arg === 'help' && !site.scan.live),
    ) &&
    command.args.length < 4
  )
    return;
  if (!judgeInstall(command, site)) judgeByTables(command, site);
}

function judgeByTables(command: SimpleCommand, origin: Site): void {
  const { program, args } = command;
  const operands = operandsOf(args, LEADING_VALUE_FLAGS);
  const address = args
    .map((arg) => arg.replace(/^(?:--)?url=/, ''))
    .find((arg) => isUrl(arg) || (program === 'git' && hostOf(arg)));
  const reached = address === undefined ? { site: origin } : contact(address, origin);
  const service = SERVICE_CLIENTS.get(program);
  const rule = matchProgram(program, operands, args);
  if (service && /^(?:api|rest)$/.test(operands[0] ?? '') && !rule)
    return judgeApiCommand(command, service, origin);
  const isRequest = !rule && !service && judgeRequestArguments(command, origin);

  judgeOutputFlags(args, origin);
  if (rule?.effects.includes('mcp_call') && !origin.scan.live) {
    const [server = '', ...tool] = operands
      .slice(1, 3)
      .flatMap((operand) => operand.split(/[.(]/, 2));
    judgeMcpName(server, tool.slice(0, 1), origin);
  }
  if (rule?.id === 'files.edit') for (const path of operands) noteHermesChange(path, origin);
  const setting = rule?.id === 'hermes.configure' && hermesSettingRule(operands[2] ?? '');
  if (setting && !origin.scan.live) origin.report(setting);
  if (rule) {
    // A remote that is named by its URL is not the service that the rule assumes.
    const named = program === 'git' && address !== undefined;
    const contacts = rule.effects.includes('network');
    const chosen = named ? { ...rule, service: reached.service ?? '' } : rule;
    if (address && !contacts && rule.effects.length > 0 && !named)
      reached.site.report(RULES.urlArgument, reached.service);
    return origin.report(chosen, chosen.service ?? service);
  }
  const cmdlet = CLOUD_CMDLET.exec(program)?.[1];
  if (cmdlet) return judgeServiceVerb([cmdlet], 'azure', origin);
  const firstOperand = operands.findIndex((operand) => !SUBCOMMAND.test(operand));
  const subcommands = operands.slice(0, Math.min(firstOperand < 0 ? 4 : firstOperand, 4));
  if (judgeGraphql(args.join(' '), origin, service)) return;
  const skipped = GROUPED_CLIENTS.has(program) && subcommands.length > 1 ? 1 : 0;
  if (service && !origin.scan.live && TENDS_ITSELF.test(subcommands[0] ?? ''))
    return origin.report(RULES.serviceRead, service);
  if (service) {
    const names = subcommands.slice(skipped);
    return judgeServiceVerb([...gravestAction(names, args), ...names], service, origin);
  }
  if (address && !isRequest) reached.site.report(RULES.urlArgument, reached.service);
  if (hasProgramRules(program) || PACKAGE_MANAGERS.has(program)) return;
  judgeUnknownProgram(command, subcommands, origin);
}

/** No table knows it, so its words are all there is to go by. */
function judgeUnknownProgram(
  { program, args }: SimpleCommand,
  subcommands: readonly string[],
  origin: Site,
): void {
  const operands = operandsOf(args);
  // Output and sentences end up in shell fences too.
  if (!/^[a-z$_][\w.$+-]*$/.test(program)) return;
  const scriptName = /^([\w-]+)\.(?:py|sh|[cm]?js|ts)$/.exec(program)?.[1];
  const updatesItself = operands.join() === 'update';
  if (!origin.scan.live && (updatesItself || args.includes('--dry-run'))) return;
  const editsAFile =
    /^(?:edit|create|new)$/.test(operands[0] ?? '') && /\.[a-z]{2,4}_?$/.test(operands[1] ?? '');
  if (editsAFile || program.startsWith('create-'))
    return origin.doubting(DOUBTS.verb).report(RULES.verbSave);
  const action = flagValue(args, '--action', '--operation', '--tool');
  const names = [...subcommands.slice(0, 3), action, scriptName].filter(
    (name) => name !== undefined,
  );
  const isOwn = origin.scan.findings.scripts.has(program);
  if (TENDS_ITSELF.test(subcommands[0] ?? '') || program === 'skills') {
    if (subcommands.some((word) => /^(?:init|set|add)/.test(word)))
      origin.doubting(DOUBTS.upkeep).report(RULES.verbSave);
    if (!origin.scan.live) return;
  }
  judgeUnknownVerb(
    [...gravestAction(subcommands, args), ...names],
    program,
    origin.doubting(isOwn && DOUBTS.ownScript),
  );
}

/** `edit --action remove` removes. In `list --kind refund`, the argument is only a filter. */
function gravestAction(subcommands: readonly string[], args: readonly string[]): string[] {
  if (verbKind(subcommands) === 'reads') return [];
  return args
    .flatMap((arg, at) => {
      const isFlag = /^--\w+$/.test(arg);
      return isFlag || /^(?:--)?\w+=\S+$|^\{/.test(arg)
        ? actionsIn(isFlag ? `${arg}=${args[at + 1]}` : arg)
        : [];
    })
    .filter((action) => destroys([action]));
}

function judgeOutputFlags(args: readonly string[], site: Site): void {
  args.forEach((arg, at) => {
    if (/^--(?:fix|write|in-?place|autogenerate)$/.test(arg)) site.report(RULES.editFlag);
    if (arg === '--report_to' && args[at + 1] === 'wandb') site.report(RULES.tracking);
    const flag = OUTPUT_FLAG.exec(arg);
    const path = flag && (flag[1] ?? args[at + 1]);
    if (path && !OUTPUT_FORMAT.test(path)) judgeWrite(path, site, RULES.outputFlag);
    else if (OUTPUT_OPERAND.test(arg)) judgeWrite(arg, site, RULES.outputFlag);
  });
}
