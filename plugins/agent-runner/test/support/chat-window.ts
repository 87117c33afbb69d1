import { setTimeout as sleep } from 'node:timers/promises';
import { ANSWER_KEYS, spellingsOf } from '@ouroboros-hermes/supervisor/gate/chat-keys';
import { QUIET_MILLISECONDS } from '@ouroboros-hermes/supervisor/serve/chat/answer-keys';
import type { Answer } from '@ouroboros-hermes/supervisor/terms/confirmation';
import { KEYS, pluginBinary, TerminalWindow } from '@ouroboros-hermes/testkit';
import { assert, onTestFinished, vi } from 'vitest';
import { eventually, type Rig } from './rig.ts';

/** Hermes's prompt, with no turn under way. While nothing is typed, it may show a suggestion. */
const PROMPT = /\n❯.*\n─+$/;
const ECHO_MILLISECONDS = 10_000;
/** Hermes 0.21 may print and reset its terminal just after the first prompt, which garbles keys. */
const SETTLING_MILLISECONDS = 2000;

export const QUESTION = 'Ctrl-Y  Yes, once';

/** A window with the user's shell in it, from which they chat. */
export class ChatWindow extends TerminalWindow {
  #commands = 0;
  #isSettled = false;

  constructor(rig: Rig) {
    super('/bin/sh', ['-i'], { cwd: rig.user.project, env: { ...rig.user.env, PS1: '$ ' } });
    onTestFinished(() => this.close());
  }

  /** Runs a command line between two looks at the terminal's settings. */
  start(line: string): void {
    const command = line.replace(/^ooo-hermes/, `node ${pluginBinary('agent-runner')}`);
    const verdict = '$([ "$before" = "$(stty -g)" ] && echo sane)';
    this.type(
      `before=$(stty -g); ${command}; echo "command $((${++this.#commands})): $? ${verdict}."\r`,
    );
  }

  /** The command's exit code, once it has left the terminal as it found it. */
  async returns(): Promise<number> {
    const ending = new RegExp(`command ${this.#commands}: (\\d+) (\\w*)\\.`);
    await this.shows(ending);
    const [, code, verdict] = ending.exec(this.text) ?? [];
    assert.equal(verdict, 'sane');
    assert.equal(this.emulator.modes.bracketedPasteMode, false);
    return Number(code);
  }

  async ready(): Promise<void> {
    await eventually(() => this.#assertReady());
  }

  /** While Hermes prints, its terminal keeps this key for itself, so it is pressed until it works. */
  async clearLine(): Promise<void> {
    await eventually(() => {
      this.type(KEYS.clearLine);
      this.#assertReady();
    });
  }

  #assertReady(): void {
    assert.match(this.text, PROMPT);
    assert.isAtMost(this.emulator.buffer.active.cursorX, '❯ '.length);
  }

  /** Reads the question, and presses its key. */
  async answer(answer: Answer): Promise<void> {
    await this.shows(QUESTION);
    await sleep(2 * QUIET_MILLISECONDS);
    this.type(spellingsOf(ANSWER_KEYS[answer])[0]!);
  }

  /** Types a line at Hermes's prompt. */
  async enter(line: string): Promise<void> {
    await this.ready();
    if (!this.#isSettled) await sleep(SETTLING_MILLISECONDS);
    this.#isSettled = true;
    this.type(line);
    const typed = `❯ ${line.replace(/\W/g, '\\$&')} *\\n`;
    const atPrompt = new RegExp(`${typed}─+(?:\\n.*){0,16}$`);
    // While Hermes prints, its terminal also echoes, which garbles the line until it is drawn anew.
    await vi
      .waitFor(() => assert.match(this.text, atPrompt), ECHO_MILLISECONDS)
      .catch(() => this.type(KEYS.redraw));
    await this.shows(atPrompt);
    await this.submit();
    // A busy Hermes can take the Enter for a line break. One look may fall within a redraw.
    const stillShows = (breaks: string) => new RegExp(`${typed}${breaks}─+$`).test(this.text);
    for (let look = 0, absences = 0; look < 50 && absences < 3; look++) {
      absences = stillShows('(?: *\\n)*') ? 0 : absences + 1;
      if (stillShows('(?: *\\n)+')) await this.submit();
      await sleep(200);
    }
  }
}
