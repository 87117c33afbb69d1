import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { count } from '@ouroboros-hermes/core/text/words';
import type { SkillScan } from '@ouroboros-hermes/hermes-parse';
import { isUnread } from '@ouroboros-hermes/hermes-parse/diagnostic';
import { usageOf } from '@ouroboros-hermes/supervisor/report/session-report';
import { SHOWN, some, usageWords } from '@ouroboros-hermes/supervisor/report/words';
import type { Round } from './ask-all.ts';
import type { Pending } from './questions.ts';

const BYTES_IN_A_TOKEN = 3.5;

/** What is about to be sent. */
export interface Estimate {
  skills: number;
  to_ask: number;
  bytes: number;
  estimated_tokens: number;
  /** Skills of which the model will not see every page or script. */
  sent_in_part: { id: string; unread: string[] }[];
  /** Files and folders that could not be read, and may hold more skills. */
  not_read: string[];
}

export function estimateOf(scan: SkillScan, pending: readonly Pending[]): Estimate {
  const bytes = pending.reduce((sum, each) => sum + each.bytes, 0);
  return {
    skills: scan.skills.length,
    to_ask: pending.length,
    bytes,
    estimated_tokens: Math.round(bytes / BYTES_IN_A_TOKEN),
    sent_in_part: pending.flatMap(({ skill: { id }, unread }) =>
      unread.length > 0 ? { id, unread } : [],
    ),
    not_read: scan.diagnostics.filter(isUnread).map(({ file }) => file),
  };
}

export function estimateView(estimate: Estimate, model: string | undefined): ViewBlock[] {
  const { skills, to_ask, bytes, estimated_tokens, sent_in_part, not_read } = estimate;
  const tokens = Number(estimated_tokens.toPrecision(2)).toLocaleString('en');
  const sentences = [
    `This sends the masked text of ${count(to_ask, 'skill')} to ${model ?? "Hermes's model"}: ${Math.ceil(bytes / 1000).toLocaleString('en')} kB, about ${tokens} tokens.`,
    skills > to_ask && `Already answered, or a copy of another: ${skills - to_ask}.`,
    sent_in_part.length > 0 && `Sent only in part: ${some(sent_in_part.map(({ id }) => id))}.`,
    not_read.length > 0 && `Could not be read: ${some(not_read)}.`,
  ];
  return sentences.flatMap((sentence) => (sentence ? view.paragraph(sentence) : []));
}

export function roundResult(
  estimate: Estimate,
  { launches, answered, failed, error }: Round,
  { path, out }: { path: string; out: string },
  { host, audit }: CommandContext,
): CommandResult {
  const remaining = estimate.to_ask - answered;
  const usage = usageOf(launches);
  const [tree, file] = [displayPath(path, host), displayPath(out, host)];
  const program = host.hosted ? 'ooo hermes-skill' : 'hermes-skill';
  const command = `${program} ${shellCommand('inspect', tree, '--opinions', file)}`;
  audit.answer({ downstream: [{ command, reason: "Show them beside the rules' verdicts." }] });
  const isListed = failed.at(-1)?.message === error?.message;
  return {
    document: {
      ...estimate,
      out,
      answered,
      remaining,
      failed,
      usage,
      error: error && { code: error.code, message: error.message },
    },
    exitCode: error?.exitCode,
    view: () => [
      view.paragraph(
        estimate.to_ask === 0
          ? `${file} already has an opinion of every skill. Nothing was sent.`
          : `Wrote ${count(answered, 'opinion')} to ${file}: ${usageWords(usage)}.`,
      ),
      view.table(
        failed.slice(-SHOWN).map(({ id, message }) => [view.tone('warning', id), message]),
        { indent: 2, overflow: 'wrap' },
      ),
      ...(error && !isListed ? [view.passage(error.message)] : []),
      ...(remaining > 0
        ? [view.paragraph(`${count(remaining, 'skill')} left. The same command goes on from here.`)]
        : []),
      ...(remaining < estimate.skills
        ? [view.line('To see them:'), view.line(`  ${command}`)]
        : []),
    ],
  };
}
