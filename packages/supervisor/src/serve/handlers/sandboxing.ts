import { join } from 'node:path';
import { messageOf } from '@ouroboros-hermes/core/errors';
import type { Handlers, Message } from '../../gate/messages.ts';
import { grantedScopes, isGranted } from '../../terms/grant.ts';
import { confinementOf } from '../../policy/confinement/layout.ts';
import { notTheAgents, protectInterpreters } from '../../policy/own-programs.ts';
import { type ChosenSandbox, NoSandboxError, openSandbox } from '../../sandbox/sandbox.ts';
import { textToolsFolderIn } from '../../session/store/runtime-folder.ts';
import type { Oversight } from '../oversight.ts';
import { borderOf } from './border.ts';

/** Gives a launch its sandbox, or records why it has none. */
export class Sandboxing {
  #sandbox: ChosenSandbox | undefined;
  #opening: Promise<unknown> = Promise.resolve();

  constructor(private readonly oversight: Oversight) {}

  readonly handlers: Handlers<'door' | 'launcher' | 'backend'> = {
    // The sandbox opens while Hermes goes on loading.
    door: (door) => {
      const { grant, settings } = this.oversight.plan;
      const { places } = this.oversight;
      protectInterpreters(door.interpreters, places);
      places.published = settings.published;
      if (settings.sandbox !== 'off')
        this.#opening = this.#open(door).catch((error: unknown) => this.#goWithout(error));
      const terms = {
        has_shell: isGranted('shell:execute', grant),
        workspace: [...places.workspace, places.temporary],
        protected: notTheAgents(places, isGranted('filesystem:write', grant)),
        hides_profiles: settings.sandbox === 'strict',
        plain_folder: this.#textTools(),
      };
      return { terms };
    },
    launcher: async () => {
      await this.#opening;
      return { allow: !this.oversight.isStopping, launcher: this.#sandbox?.launcher ?? null };
    },
    // With a remote backend the sandbox still holds what Hermes starts here, but not the commands.
    backend: async ({ name }) => {
      await this.#opening;
      if (this.#sandbox && name === 'local') this.#confine(this.#sandbox);
      else if (this.#sandbox)
        this.#goWithout(new NoSandboxError(`commands run on the ${name} terminal backend`));
      return { allow: !this.oversight.isStopping, is_confined: this.oversight.places.isConfined };
    },
  };

  async close(): Promise<void> {
    await this.#opening;
    const sandbox = this.#sandbox;
    this.#sandbox = undefined;
    sandbox?.close();
  }

  async #open({ interpreters, gate }: Message<'door'>): Promise<void> {
    const { plan } = this.oversight;
    const { ambient, settings } = plan;
    const agent = settings.variables.includes('SSH_AUTH_SOCK') ? ambient.SSH_AUTH_SOCK : undefined;
    const border = await borderOf(this.oversight);
    const confinement = confinementOf({
      places: this.oversight.places,
      scopes: grantedScopes(plan.grant),
      userHome: plan.trust.userHome,
      ambient,
      interpreters: [...interpreters, this.#textTools(), ...border.files],
      sockets: agent ? [agent] : [],
      cachesFolder: join(plan.stateDir, 'caches'),
      ports: settings.ports,
      isStrict: settings.sandbox === 'strict',
    });
    const folder = this.oversight.session.path('sandbox');
    const { published = [] } = settings;
    const sandbox = await openSandbox({ confinement, border, published, folder, gate });
    this.#sandbox = sandbox;
    void sandbox.ended.then(() => {
      if (!this.#sandbox) return;
      const message = 'The sandbox ended during the run, so no more commands could run.';
      this.oversight.stop({ reason: 'sandbox_ended', message });
    });
  }

  #confine({ backend, abi, passedOver, gaps, fixedFolders, hasMounts }: ChosenSandbox): void {
    const { places, recorder } = this.oversight;
    places.isConfined = hasMounts;
    recorder.record({
      type: 'sandbox_opened',
      backend,
      abi,
      passed_over: passedOver && recorder.line(passedOver, 500),
      gaps,
      fixed_folders: fixedFolders.map((folder) => recorder.line(folder, 500)),
    });
  }

  #textTools(): string {
    return textToolsFolderIn(this.oversight.launch.start.runtime_folder);
  }

  #goWithout(error: unknown): void {
    const { plan, recorder } = this.oversight;
    const problem = recorder.line(messageOf(error), 500).replace(/\.$/, '');
    recorder.record({ type: 'sandbox_unavailable', problem });
    const isAbsent = error instanceof NoSandboxError;
    if (isAbsent && plan.settings.sandbox === 'auto') return;
    this.oversight.stop({
      reason: 'sandbox_unavailable',
      message: isAbsent
        ? `--sandbox ${plan.settings.sandbox} cannot be met, so nothing ran. There is no sandbox: ${problem}.`
        : `The sandbox did not open, so nothing ran: ${problem}. Mend that, or use --sandbox off.`,
    });
  }
}
