import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '@ouroboros-hermes/core/errors';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { readProvenance } from '@ouroboros-hermes/hermes-parse/skills/provenance/read-provenance';
import type { Handlers, Message } from '../../gate/messages.ts';
import {
  bypassesOf,
  type Configuration,
  configurationSchema,
  objectionTo,
  secretsIn,
} from '../../policy/configuration.ts';
import { type EnvironmentContract, environmentContract } from '../../policy/environment.ts';
import { nobodyToBroker, unusableSecret } from '../../policy/environment-secrets.ts';
import { secretNames, SHORTEST_MASKED, withHosts } from '../../terms/secrets.ts';
import { grantedScopes, isGranted } from '../../terms/grant.ts';
import { CACHES, placesOf } from '../../policy/places.ts';
import { storedCredentials } from '../../policy/secrets/stored-credentials.ts';
import type { Stop } from '../../terms/stop.ts';
import { temporaryFolderIn } from '../../session/store/runtime-folder.ts';
import { canWrite } from '../../terms/can-write.ts';
import { Baseline, WATCH_MILLISECONDS } from '../../workspace/snapshot/baseline.ts';
import { boundsOf } from '../../workspace/snapshot/bounds.ts';
import { Pace } from '../../workspace/snapshot/pace.ts';
import { storesFolder } from '../../workspace/snapshot/store.ts';
import type { Oversight } from '../oversight.ts';
import { RoundTrip } from './round-trip.ts';

/** The handshake: Hermes says what it is, and is told its environment and what to run, or no. */
export class Admission {
  readonly roundTrip = new RoundTrip();
  #baseline: Promise<void> | undefined;
  #credentialNames = new Map<string, string>();

  constructor(private readonly oversight: Oversight) {}

  readonly handlers: Handlers<'hello' | 'armed' | 'incompatible' | 'provider_key'> = {
    hello: (hello) => this.#greet(hello),
    armed: async ({ veto, ...terminal }) => {
      const problem = this.roundTrip.end(veto);
      if (problem) return this.#refuse(problem);
      const { plan, launch } = this.oversight;
      const absence = launch.latest.sandbox_unavailable?.problem;
      const unbrokered = absence !== undefined && nobodyToBroker(plan.secrets, absence);
      if (unbrokered) return this.oversight.stop(unbrokered);
      await this.#baseline;
      const isRecorded = this.oversight.recorder.record({ type: 'gate_armed', ...terminal });
      return { allow: isRecorded && !this.oversight.isStopping };
    },
    incompatible: ({ problem }) => this.#refuse(problem),
    provider_key: ({ value }) => {
      this.oversight.recorder.masker.learn([value]);
      const name = this.#credentialNames.get(value);
      if (name) this.oversight.recorder.record({ type: 'credential_used', name });
    },
  };

  /** Saves the workspace while Hermes starts. No agent exists until that is done. */
  takeBaseline(): void {
    const { oversight } = this;
    if (oversight.mode.trialScopes || !canWrite(grantedScopes(oversight.reach()))) return;
    this.#baseline = this.#saveWorkspace().catch((error: unknown) =>
      oversight.stop({
        reason: 'log_unwritable',
        message: `Nothing ran, since the workspace could not be saved in ${storesFolder(oversight.plan.stateDir)}: ${messageOf(error)}\nMend that, or name another folder with --state-dir.`,
      }),
    );
  }

  async #saveWorkspace(): Promise<void> {
    const { oversight } = this;
    const { settings, stateDir, ambient, trust } = oversight.plan;
    const usualHome = defaultHermesHome({ env: ambient, userHome: trust.userHome });
    const bounds = boundsOf(settings, stateDir, [usualHome, settings.home ?? usualHome]);
    const pace = new Pace(() => {
      if (oversight.isStopping) throw new Error('the launch is ending');
    });
    const baseline = await Baseline.take(
      oversight.session,
      oversight.state.launches.length,
      bounds,
      pace,
    );
    oversight.baseline = baseline;
    setInterval(() => baseline.markWatched(), WATCH_MILLISECONDS).unref();
  }

  #greet(hello: Message<'hello'>): object {
    const { oversight } = this;
    const { plan, mode, session } = oversight;
    const configuration = configurationSchema.parse(hello.config);
    // A handoff cannot help itself to a provider's key, nor to what the user had brokered. That takes --secret.
    const reserved = [
      ...hello.provider_keys,
      ...secretNames(withHosts(oversight.state.launches.flatMap(({ start }) => start.secrets))),
    ];
    const contract = environmentContract({
      ambient: plan.ambient,
      loaded: hello.environment,
      // A scope that is confirmed in a chat brings its credentials, so Hermes must have them.
      wanted: [
        ...hello.wanted,
        ...grantedScopes(oversight.reach()).flatMap((scope) => SCOPES[scope].credentials ?? []),
      ],
      scopes: grantedScopes(plan.grant),
      confirmable: grantedScopes(oversight.reach()),
      secrets: plan.secrets,
      reviewed: plan.settings.review?.secrets.filter((name) => !reserved.includes(name)),
      variables: plan.settings.variables,
      passthrough: configuration.terminal.env_passthrough,
    });
    const home = resolve(plan.settings.cwd, hello.home);
    this.#learnSecrets(hello, home, contract);
    oversight.brokered = contract.brokered;
    const reviewed = plan.settings.review && session.path('reviewed');
    oversight.places = placesOf({
      workspace: [plan.settings.cwd, ...plan.settings.add_dirs],
      temporary: temporaryFolderIn(oversight.launch.start.runtime_folder),
      home,
      install: hello.install,
      executable: plan.executable,
      reviewed,
      skillFolders: configuration.skills.external_dirs,
      stateDir: plan.stateDir,
      reference: plan.reference,
      policies: plan.settings.policies,
      ...plan.trust,
    });
    // A package in a virtual environment may lie inside some other project's checkout.
    const isCheckout = existsSync(join(hello.install, '.git'));
    oversight.recorder.record({
      type: 'hermes_identified',
      version: hello.version,
      install: hello.install,
      git_commit: isCheckout ? (readProvenance(hello.install).gitCommit ?? null) : null,
      home,
      environment: contract.names,
      brokered: contract.brokered.map(({ name, hosts }) => ({ name, hosts })),
      bypasses: bypassesOf(configuration),
    });
    const objection =
      objectionTo(configuration, plan.grant) ??
      secretProblem(contract, configuration, hello) ??
      unusableSecret(contract.brokered);
    if (objection) oversight.stop(objection);
    if (oversight.isStopping) return { allow: false };
    return {
      allow: true,
      variables: contract.additions,
      commands: contract.commands,
      // A person can ask for a job's run with a slash command.
      reaches_jobs: mode.isService || isGranted('hermes:cron', plan.grant),
      mode: plan.mode,
      arguments: mode.arguments(plan),
      prompt: plan.prompt,
      bundles: plan.bundles,
      toolsets: plan.settings.toolsets,
      reviewed: reviewed ?? null,
      caches: CACHES,
      job: plan.job ?? null,
    };
  }

  #refuse(problem: string): void {
    this.oversight.stop({
      reason: 'hermes_incompatible',
      message: `The gate cannot hold this Hermes, so nothing ran: ${problem}.\nUpgrade the runner. If it is the newest, report this with what \`ooo-hermes doctor\` prints.`,
    });
  }

  #learnSecrets(hello: Message<'hello'>, home: string, contract: EnvironmentContract): void {
    const { masker } = this.oversight.recorder;
    const variables = { ...contract.additions, ...hello.environment };
    const written = [...secretsIn(hello.config, ['config.yaml']), ...storedCredentials(home)];
    masker.learn([...contract.secretValues, ...written.map(([, value]) => value)]);
    masker.learn(
      secretNames(this.oversight.plan.secrets).flatMap(
        (name) => variables[name] ?? this.oversight.plan.ambient[name] ?? [],
      ),
      SHORTEST_MASKED,
    );
    const named = [...written, ...Object.entries(variables)].filter(([, value]) => value !== '');
    this.#credentialNames = new Map(named.map(([name, value]) => [value, name]));
  }
}

function secretProblem(
  { missing, names }: EnvironmentContract,
  { terminal }: Configuration,
  { home, environment }: Message<'hello'>,
): Stop | undefined {
  if (missing.length > 0) {
    return {
      reason: 'secret_missing',
      message: `--secret names ${missing.join(', ')}, which is set neither in your environment nor in ${home}/.env. A project's .env is ignored.`,
    };
  }
  // Docker is handed these straight from Hermes's .env, past the filter on local commands.
  const isDocker = (terminal.backend || environment.TERMINAL_ENV) === 'docker';
  const forwarded = [...terminal.docker_forward_env, ...terminal.env_passthrough];
  const leaking = names.withheld.filter((name) => isDocker && forwarded.includes(name));
  if (leaking.length === 0) return undefined;
  return {
    reason: 'ungated_route',
    message: `Hermes is configured to forward ${leaking.join(', ')} to its container. Name each with --secret, or take it out of the terminal section of its config.yaml.`,
  };
}
