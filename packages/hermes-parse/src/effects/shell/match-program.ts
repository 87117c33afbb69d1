import { words } from '../../words.ts';
import type { PatternRule } from '../rules/pattern-rule.ts';
import { PROGRAM_RULES } from '../rules/programs/index.ts';
import { givesFlag } from './command.ts';

/** Flags whose value may come before the subcommand, in any program. */
export const LEADING_VALUE_FLAGS = words(`-C -c -R -n -p --repo --git-dir --work-tree --namespace
  --context --kubeconfig --profile --region --project --account --config --file --output --format`);

interface Pattern {
  rule: PatternRule;
  operands: string[][];
  flags: string[][];
}

let index: Map<string, Pattern[]> | undefined;

function patternsOf(program: string): Pattern[] | undefined {
  if (!index) {
    index = new Map();
    for (const rule of PROGRAM_RULES) {
      for (const [programs = [], ...rest] of rule.patterns) {
        const flags = rest.filter(([first]) => first?.startsWith('-'));
        const pattern = { rule, flags, operands: rest.filter((part) => !flags.includes(part)) };
        for (const name of programs) index.set(name, [...(index.get(name) ?? []), pattern]);
      }
    }
  }
  return index.get(program);
}

export function hasProgramRules(program: string): boolean {
  return patternsOf(program) !== undefined;
}

/** The first rule, in table order, with a pattern that fits the command. */
export function matchProgram(
  program: string,
  operands: readonly string[],
  args: readonly string[],
): PatternRule | undefined {
  return patternsOf(program)?.find(
    (pattern) =>
      pattern.operands.every((choices, at) => choices.some((word) => fits(operands[at], word))) &&
      pattern.flags.every((choices) =>
        choices.some((flag) => args.some((arg) => givesFlag(arg, flag))),
      ),
  )?.rule;
}

function fits(operand: string | undefined, word: string): boolean {
  return word.endsWith('*') ? (operand?.startsWith(word.slice(0, -1)) ?? false) : operand === word;
}
