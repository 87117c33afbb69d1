import { createReadStream } from 'node:fs';
import { addAbortSignal, type Readable } from 'node:stream';
import { CommandError, messageOf } from '@ouroboros-hermes/core/errors';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';
import type { TurnInput } from './options.ts';

const MOST_BYTES = 4 * 2 ** 20;

/** The prompt, from wherever the user put it. Undefined if none was given. */
export async function readPrompt(
  { prompt, promptFile }: Pick<TurnInput, 'prompt' | 'promptFile'>,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (promptFile !== undefined) {
    if (prompt !== undefined)
      throw new CommandError('usage', 'Give a prompt or --prompt-file, not both.');
    return textOf(createReadStream(promptFile), promptFile, signal);
  }
  if (prompt === '-') return textOf(process.stdin, 'standard input', signal);
  if (prompt?.trim() === '') throw new CommandError('usage', 'The prompt is empty.');
  return prompt;
}

async function textOf(stream: Readable, source: string, signal: AbortSignal): Promise<string> {
  const unreadable = (cause: string): CommandError =>
    new CommandError('prompt_unreadable', `Cannot take the prompt from ${source}: ${cause}`);
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of addAbortSignal(signal, stream) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > MOST_BYTES) break;
    }
  } catch (error) {
    throw unreadable(messageOf(error));
  }
  if (bytes > MOST_BYTES)
    throw unreadable('it is over 4 MiB. Put the material in the workspace, and name it.');
  const { text, encoding } = decodeText(Buffer.concat(chunks));
  if (encoding === 'invalid-utf-8' || text.includes('\0'))
    throw unreadable('it is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.');
  if (text.trim() === '') throw unreadable('it is empty.');
  return text.trim();
}
