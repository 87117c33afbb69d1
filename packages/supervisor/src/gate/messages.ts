import * as z from 'zod';

// What the Python gate sends. Hermes leaves fields out, so those that only inform have defaults.

const text = z.string().catch('');
const amount = z.number().nonnegative().catch(0);
const hook = z.object({ session_id: text, task_id: text, background: z.boolean() });
const call = hook.extend({ tool_name: z.string(), tool_call_id: text });
const route = { model: text, provider: text, base_url: text };
const spending = {
  cost_usd: z.number().nullable(),
  usage: z.object({
    input_tokens: amount,
    output_tokens: amount,
    cache_read_tokens: amount,
    cache_write_tokens: amount,
  }),
};

export const GATE_MESSAGES = {
  hello: z.object({
    version: z.string(),
    install: z.string(),
    home: z.string(),
    config: z.unknown(),
    environment: z.record(z.string(), z.string()),
    provider_keys: z.array(z.string()),
    wanted: z.array(z.string()),
  }),
  incompatible: z.object({ problem: z.string() }),
  door: z.object({
    interpreters: z.array(z.string()),
    gate: z.object({ python: z.string(), folder: z.string() }),
  }),
  ending_process: z.object({}),
  launcher: z.object({}),
  backend: z.object({ name: z.string() }),
  program: z.object({ owner: z.string(), program: z.string() }),
  program_refused: z.object({ program: z.string(), asker: z.string(), why: z.string() }),
  seams_missing: z.object({
    seams: z.array(z.object({ name: z.string(), needed_by: z.string() })),
  }),
  routes_tried: z.object({ confined: z.record(z.string(), z.boolean()) }),
  may_deliver: z.object({ platforms: z.array(z.string()) }),
  delivered: z.object({ platforms: z.array(z.string()), error: z.string().nullable() }),
  job_halted: z.object({ reason: z.enum(['script_denied', 'job_failed']), message: z.string() }),
  armed: z.object({ backend: z.string(), backend_host: z.string().nullable(), veto: z.string() }),
  ungated_mode: z.object({ mode: z.string() }),
  provider_key: z.object({ value: z.string() }),
  tools: z.object({ names: z.array(z.string()) }),
  toolsets_unknown: z.object({ names: z.array(z.string()) }),
  variable_passed: z.object({ name: z.string() }),
  variables_missing: z.object({ skill: z.string(), names: z.array(z.string()) }),
  turn_start: hook.extend({ user_message: text }),
  model_call: hook.extend(route),
  model_result: hook.extend({ text, ...spending }),
  side_call: z.object({ task: text, ...route, ...spending }),
  model_error: hook.extend({
    status_code: z.number().nullable().catch(null),
    error: z.object({ message: text }).catch({ message: '' }),
  }),
  tool_call: call.extend({
    args: z.record(z.string(), z.unknown()),
    backend: z.string(),
    cwd: z.string().nullable(),
    user_home: z.string(),
    /** In a chat: no other call is being held for the user's answer, so this one may be. */
    may_ask: z.boolean().optional(),
    /** The question that was asked about this call, once that is closed. */
    asked: z.number().optional(),
  }),
  /** Whether a question is still open. */
  question: z.object({ number: z.number(), is_interrupted: z.boolean() }),
  chat_words: z.object({}),
  secrets: z.object({}),
  tool_result: call.extend({
    status: text,
    duration_ms: amount,
    result: text,
    result_length: amount,
  }),
  subagent_start: hook.extend({ child_session_id: text, child_goal: text }),
  subagent_stop: hook.extend({ child_session_id: text, child_status: text }),
  /** What is known of a gateway that already serves this home. */
  gateway_running: z.object({ running: z.string() }),
  gateway_found: z.object({ platforms: z.array(z.string()), proxied: z.boolean() }),
  gateway_started: z.object({}),
  platform: z.object({ name: z.string() }),
  platform_state: z.object({ name: z.string(), state: z.string(), problem: text }),
  delivery: z.object({
    platform: z.string(),
    chat: z.string(),
    kind: z.string(),
    sent: z.boolean(),
  }),
  attachment: z.object({ path: z.string() }),
  job: z.object({
    job_id: z.string(),
    name: text,
    has_script: z.boolean(),
    has_monitor: z.boolean(),
    workdir: text,
    provider: text,
    platforms: z.array(z.string()),
    /** False while it is only due. */
    starts: z.boolean(),
  }),
  answer: hook.extend({ assistant_response: text }),
  turn_end: hook.extend({
    completed: z.boolean().catch(false),
    interrupted: z.boolean().catch(false),
  }),
};

export type MessageType = keyof typeof GATE_MESSAGES;
export type Message<Type extends MessageType> = z.infer<(typeof GATE_MESSAGES)[Type]>;
export type Hook = z.infer<typeof hook>;

/** What a handler returns is the reply, where the gate waits for one. */
export type Handlers<Types extends MessageType = MessageType> = {
  [Type in Types]: (message: Message<Type>) => unknown;
};
