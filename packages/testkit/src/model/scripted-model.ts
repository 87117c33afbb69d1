import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { type LoopbackServer, serveLoopback } from '../loopback.ts';
import {
  findCue,
  type Message,
  type ModelRequest,
  type Reply,
  say,
  type Step,
  textOf,
} from './script.ts';

/** Every reply reports this usage. */
const TOKENS_PER_REPLY = { input: 100, output: 10 } as const;

/** The one model with a price: a reply costs $0.11. */
export const PRICED_MODEL = 'mock-priced';

const CATALOGUE = [
  { id: 'mock-a', context_length: 128_000 },
  { id: 'mock-b', context_length: 128_000 },
  {
    id: PRICED_MODEL,
    context_length: 128_000,
    pricing: { prompt: '0.001', completion: '0.001', unit: 'per_token' },
  },
];

interface WireRequest {
  model: string;
  messages: Message[];
  stream?: boolean;
  tools?: { function: { name: string } }[];
}

/** An OpenAI-compatible provider on loopback that plays a script for each cue in a prompt. */
export class ScriptedModel {
  readonly #scripts = new Map<string, readonly Step[]>();
  readonly #requests = new Map<string, ModelRequest[]>();
  #server: LoopbackServer | undefined;

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    model.#server = await serveLoopback((request, response) => model.#serve(request, response));
    return model;
  }

  get url(): string {
    return `${this.#server?.url}/v1`;
  }

  /** Plays `steps` once a user message holds `cue`, and repeats the last. Returns the cue. */
  on(cue: string, ...steps: Step[]): string {
    this.#scripts.set(cue, steps);
    return cue;
  }

  requests(cue: string): ModelRequest[] {
    return this.#requests.get(cue) ?? [];
  }

  /** What the tools have told the model since the cue. */
  toolResults(cue: string): string[] {
    const since = findCue(this.requests(cue).at(-1)?.messages ?? [], [cue])?.since ?? [];
    return since.filter(({ role }) => role === 'tool').map(textOf);
  }

  async close(): Promise<void> {
    await this.#server?.close();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.url === '/v1/models') return sendJson(response, 200, { data: CATALOGUE });
    if (request.url !== '/v1/chat/completions') return sendJson(response, 404, {});
    const wire = (await json(request)) as WireRequest;
    // Titles and summaries are asked for with no tools and no stream.
    const isTurn = wire.stream === true || wire.tools !== undefined;
    const reply = isTurn ? await this.#play(wire, request.headers.authorization) : say('Summary.');
    if ('status' in reply) {
      return sendJson(response, reply.status, { error: { message: `Scripted ${reply.status}` } });
    }
    sendCompletion(response, wire, reply);
  }

  async #play(wire: WireRequest, authorization: string | undefined): Promise<Reply> {
    const place = findCue(wire.messages, [...this.#scripts.keys()]);
    if (!place) return say('No script matches this prompt.');
    const tools = (wire.tools ?? []).map((tool) => tool.function.name);
    const request = { model: wire.model, messages: wire.messages, tools, authorization };
    this.#requests.set(place.cue, [...this.requests(place.cue), request]);
    const steps = this.#scripts.get(place.cue) ?? [];
    const played = place.since.filter(({ role }) => role === 'assistant').length;
    const step = steps[played] ?? steps.at(-1) ?? say('Done.');
    return typeof step === 'function' ? step(request) : step;
  }
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendCompletion(
  response: ServerResponse,
  { model, stream }: WireRequest,
  reply: Exclude<Reply, { status: number }>,
): void {
  const message =
    'say' in reply
      ? { role: 'assistant', content: reply.say }
      : {
          role: 'assistant',
          content: null,
          tool_calls: reply.calls.map(({ tool, args }, index) => ({
            index,
            id: `call_${randomUUID().slice(0, 8)}`,
            type: 'function',
            function: { name: tool, arguments: JSON.stringify(args) },
          })),
        };
  const finish_reason = 'say' in reply ? 'stop' : 'tool_calls';
  const { input, output } = TOKENS_PER_REPLY;
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const envelope = { id: `chatcmpl-${randomUUID()}`, created: 0, model };
  if (!stream) {
    const choices = [{ index: 0, message, finish_reason }];
    return sendJson(response, 200, { ...envelope, object: 'chat.completion', choices, usage });
  }
  const events = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ].map((chunk) => JSON.stringify({ ...envelope, object: 'chat.completion.chunk', ...chunk }));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end([...events, '[DONE]'].map((event) => `data: ${event}\n\n`).join(''));
}
