import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createServer, type Socket } from 'node:net';
import { constants } from 'node:os';
import type { IPty } from 'node-pty';
import { GRACE_MILLISECONDS } from '../../system/processes/family.ts';
import { identify } from '../../system/processes/identity.ts';
import type { HermesCommand, HermesProcess } from '../process/hermes-process.ts';
import type { Oversight } from '../oversight.ts';
import {
  chatAddress,
  receive,
  send,
  type Size,
  type ViewerMessage,
} from '../../gate/chat-protocol.ts';
import { openQuestion } from '../../session/approval.ts';
import { ANSWERS } from '../../terms/confirmation.ts';
import { AnswerKeys } from './answer-keys.ts';
import { isTheUsers } from './caller.ts';
import { answerQuestion } from './questions.ts';
import { ChatScreen } from './screen.ts';

const BELL = '\u0007';
const FIRST_SIZE: Size = { columns: 80, rows: 24 };
/** Hermes is paused while the screen is this many characters behind. */
const MOST_UNDRAWN = 2 ** 18;
/** A viewer this far behind is let go, so that it costs no memory. */
const MOST_UNSENT = 2 ** 24;

/** The terminal that Hermes chats in. It lasts the launch, while viewers come and go. */
export class ChatTerminal {
  readonly #server = createServer((socket) => this.#accept(socket));
  readonly #screen = new ChatScreen(FIRST_SIZE, (reply) => this.#viewer ?? this.#pty?.write(reply));
  readonly #answerKeys = new AnswerKeys();
  #size = FIRST_SIZE;
  #pty: IPty | undefined;
  #viewer: Socket | undefined;
  /** Output that must wait for the viewer's redraw. */
  #heldBack: string[] | undefined;
  #undrawn = 0;

  constructor(private readonly oversight: Oversight) {}

  async start({ program, words, ...options }: HermesCommand): Promise<HermesProcess> {
    // The build copies it beside the supervisor.
    const { spawn } = createRequire(import.meta.url)('./node-pty') as typeof import('node-pty');
    await once(this.#server.listen(chatAddress(this.oversight.launch.start).socket), 'listening');
    const { columns: cols, rows } = this.#size;
    const pty = (this.#pty = spawn(program, words, { ...options, cols, rows }));
    pty.onData((text) => this.#show(text));
    let hasFailed = false;
    const exited: HermesProcess['exited'] = new Promise((resolve) => {
      pty.onExit(({ exitCode, signal }) => {
        hasFailed = exitCode !== 0;
        this.#pty = undefined;
        this.#server.close();
        this.#screen.write('', () => this.#viewer?.end());
        resolve(signal ? { code: null, signal: nameOf(signal) } : { code: exitCode, signal: null });
      });
    });
    return {
      identity: identify(pty.pid),
      exited,
      end: () => {
        this.#pty?.kill('SIGTERM');
        setTimeout(() => this.#pty?.kill('SIGKILL'), GRACE_MILLISECONDS);
      },
      isDrained: () => this.#undrawn === 0 && !this.#viewer,
      // Hermes breaks lines itself, which could hide a secret from the masker. So the screen is
      // kept only where it alone says what went wrong: after a failure to start.
      closeOutput: () =>
        hasFailed && !this.oversight.launch.latest.turn_started
          ? this.oversight.recorder.masker.text(this.#screen.text())
          : '',
    };
  }

  #show(text: string): void {
    if (this.#heldBack) this.#heldBack.push(text);
    else if (this.#viewer) send(this.#viewer, { type: 'output', text });
    if (this.#viewer && this.#viewer.writableLength > MOST_UNSENT) this.#viewer.destroy();
    if ((this.#undrawn += text.length) > MOST_UNDRAWN) this.#pty?.pause();
    this.#screen.write(text, () => {
      if ((this.#undrawn -= text.length) === 0) this.#pty?.resume();
    });
  }

  #accept(socket: Socket): void {
    const { key } = chatAddress(this.oversight.launch.start);
    receive(socket, (message: ViewerMessage) => {
      if (message.type === 'attach' || message.type === 'answer') {
        if (message.key !== key || !isTheUsers(socket, this.oversight)) socket.end();
        else if (message.type === 'attach') this.#attach(socket, message.size);
        else this.#answer(socket, message);
      } else if (socket !== this.#viewer) socket.end();
      else if (message.type === 'input') this.#type(socket, message.text);
      else this.#resize(message.size);
    });
    socket.on('close', () => {
      if (socket !== this.#viewer) return;
      this.#viewer = undefined;
      if (this.#pty) this.oversight.recorder.record({ type: 'attendance', attached: false });
    });
  }

  #answer(socket: Socket, { question, answer }: Extract<ViewerMessage, { type: 'answer' }>): void {
    const isTaken =
      ANSWERS.includes(answer) && answerQuestion(this.oversight, question, answer, 'command');
    send(socket, { type: 'answered', isTaken });
    socket.end();
  }

  /** Answers are taken before Hermes's terminal, so nothing that gets into it can give one. */
  #type(viewer: Socket, text: string): void {
    const { launch } = this.oversight;
    const open = openQuestion(launch);
    const shownAt =
      open && Math.max(Date.parse(open.at), Date.parse(launch.latest.attendance?.at ?? open.at));
    const answer = this.#answerKeys.read(text, Date.now(), shownAt);
    if (!open || answer === undefined) this.#pty?.write(text);
    else if (answer === 'too_soon') send(viewer, { type: 'output', text: BELL });
    else answerQuestion(this.oversight, open.sequence, answer, 'key');
  }

  /** The newest viewer takes over, since the last may be a terminal that lost its connection. */
  #attach(socket: Socket, size: Size): void {
    if (this.#viewer) send(this.#viewer, { type: 'replaced' });
    this.#viewer?.end();
    this.#viewer = socket;
    this.oversight.recorder.record({ type: 'attendance', attached: true });
    const heldBack: string[] = (this.#heldBack = []);
    this.#resize(size);
    this.#screen.write('', () => {
      send(socket, { type: 'screen', text: this.#screen.redraw() });
      for (const text of heldBack) send(socket, { type: 'output', text });
      if (this.#heldBack === heldBack) this.#heldBack = undefined;
    });
  }

  #resize(size: Size): void {
    this.#size = size;
    this.#screen.resize(size);
    this.#pty?.resize(size.columns, size.rows);
  }
}

function nameOf(signal: number): string {
  const [name] = Object.entries(constants.signals).find(([, each]) => each === signal) ?? [];
  return name ?? `signal ${signal}`;
}
