import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError, EXIT, messageOf } from '@ouroboros-hermes/core/errors';
import { RUNNER } from '../author.ts';
import { GateServer } from '../gate/server.ts';
import { type ModeName, MODES } from './modes/index.ts';
import { timeLimit } from '../policy/limits.ts';
import { endFamily, newMark } from '../system/processes/family.ts';
import { ownIdentity } from '../system/processes/identity.ts';
import { waitUntil } from '../system/processes/wait.ts';
import { secretsAtHand } from '../policy/secrets/stored-credentials.ts';
import { concludeLaunch } from '../closing/conclude.ts';
import { GATE_NOT_LOADED } from '../session/ending.ts';
import type { Stop } from '../terms/stop.ts';
import { tryLock } from '../session/store/lock.ts';
import { LOG_VERSION, SessionLog } from '../session/log/log.ts';
import { createRuntimeFolder, newRuntimeFolder } from '../session/store/runtime-folder.ts';
import { Session } from '../session/store/store.ts';
import { Admission } from './handlers/admission.ts';
import { Background } from './handlers/background.ts';
import { Sandboxing } from './handlers/sandboxing.ts';
import { storedJobHandlers } from './handlers/stored-jobs.ts';
import { conversationHandlers } from './handlers/conversation.ts';
import type { HermesProcess } from './process/hermes-process.ts';
import { startHermes } from './process/start-hermes.ts';
import { reviewedJobHandlers } from './handlers/reviewed-job.ts';
import { Oversight } from './oversight.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import { PolicyWatch } from './policy-watch.ts';
import { programHandlers } from './handlers/programs.ts';
import { Recorder } from './recorder.ts';
import { toolHandlers } from './handlers/tools.ts';

const ARMING_SECONDS = 180;
const DRAINING_MILLISECONDS = 5000;

/** Takes one launch from its first record to its handoff. */
export class Supervisor {
  readonly #session: Session;
  readonly #log: SessionLog;
  readonly #recorder: Recorder;
  readonly #oversight: Oversight;

  /** Claims the session and records the launch, or throws. The lock ends with this process. */
  constructor(private readonly plan: LaunchPlan) {
    // Signals are handled only after this constructor, so no stop falls between two steps.
    process.on('SIGINT', () => this.#stop('interrupted', 'Cancelled with Ctrl-C or SIGTERM.'));
    process.on('SIGTERM', () => this.#stop('stopped', 'Stopped on request.'));
    this.#session = new Session(plan.stateDir, plan.sessionId);
    this.#log = claim(this.#session, plan);
    this.#recorder = new Recorder(this.#session, this.#log, secretsAtHand(plan), (error) =>
      this.#stop(
        'log_unwritable',
        `The run was stopped, since it could not be recorded: ${messageOf(error)}`,
      ),
    );
    this.#recordStart();
    const mode = MODES[plan.mode as ModeName];
    this.#oversight = new Oversight(plan, mode, this.#session, this.#log.state, this.#recorder);
  }

  async run(): Promise<void> {
    const fail = (error: unknown): void =>
      this.#stop('supervisor_error', `The supervisor failed: ${messageOf(error)}`);
    process.on('uncaughtException', fail);
    const processesEnded = await this.#runHermes(fail).catch((error: unknown) => {
      fail(error);
      return 0;
    });
    this.#recorder.freeReserve();
    const known = { masker: this.#recorder.masker, ambient: this.plan.ambient };
    await concludeLaunch(this.#session, this.#log, processesEnded, known);
  }

  async #runHermes(onError: (error: unknown) => void): Promise<number> {
    const { plan } = this;
    const oversight = this.#oversight;
    const { start } = oversight.launch;
    const admission = new Admission(oversight);
    const sandboxing = new Sandboxing(oversight);
    const background = new Background(oversight);
    const policies = new PolicyWatch(oversight);
    const shared = {
      ...admission.handlers,
      ...sandboxing.handlers,
      ...programHandlers(oversight),
      ...reviewedJobHandlers(oversight),
      ...storedJobHandlers(oversight),
      ...conversationHandlers(oversight),
      ...toolHandlers(oversight),
    };
    const ofMode = { ...shared, ...oversight.mode.handlers?.(oversight, shared) };
    const handlers = { ...ofMode, ...background.before(ofMode) };
    const gate = new GateServer({ ...handlers, ...admission.roundTrip.before(handlers) }, onError);
    const socket = join(start.runtime_folder, 'gate.sock');
    createRuntimeFolder(start.runtime_folder);
    await gate.listen(socket);
    if (oversight.isStopping) return 0;

    const hermes = await startHermes(oversight, { socket, token: gate.token });
    if (hermes instanceof Error) {
      this.#stop(
        'hermes_failed',
        `Cannot start ${plan.executable}: ${hermes.message}. If its Python has moved, install Hermes again.`,
      );
      return 0;
    }
    if (hermes.identity)
      this.#recorder.record({ type: 'hermes_spawned', process: hermes.identity });
    oversight.control({
      end() {
        background.look();
        hermes.end();
      },
    });
    admission.takeBaseline();
    const clock = this.#keepTime(hermes, policies);
    const exit = await hermes.exited;
    clearInterval(clock);

    background.look();
    // What Hermes left running may hold its pipes open.
    const ended = await endFamily({ mark: start.mark, hermes: hermes.identity });
    await sandboxing.close();
    policies.restore();
    await waitUntil(() => hermes.isDrained() && !gate.isConnected, DRAINING_MILLISECONDS);
    gate.close();
    background.record();
    this.#recorder.record({ type: 'hermes_exited', ...exit, last_output: hermes.closeOutput() });
    return ended;
  }

  /** Counts elapsed time itself, since a timer cannot hold more than 25 days. */
  #keepTime(hermes: HermesProcess, policies: PolicyWatch): NodeJS.Timeout {
    const oversight = this.#oversight;
    const { seconds: limit } = this.plan.settings.limits;
    const everySecond = oversight.mode.clock?.(oversight, hermes);
    const begun = performance.now();
    return setInterval(() => {
      const seconds = (performance.now() - begun) / 1000;
      const isArmed = oversight.launch.latest.gate_armed !== undefined;
      if (limit !== null && seconds >= limit) oversight.stop(timeLimit(this.plan));
      if (seconds >= ARMING_SECONDS && !isArmed) oversight.stop(GATE_NOT_LOADED);
      everySecond?.();
      policies.look();
      oversight.grant();
    }, 1000);
  }

  #recordStart(): void {
    const { plan } = this;
    this.#log.append({
      type: 'launch_started',
      schema_version: LOG_VERSION,
      session_id: plan.sessionId,
      runner_version: RUNNER.version,
      invocation: plan.invocation,
      prompt: this.#recorder.keepWhole(plan.prompt),
      is_task: plan.isTask,
      call: plan.call && this.#recorder.masker.deep(plan.call),
      schedule: plan.schedule && this.#recorder.masker.deep(plan.schedule),
      deliver: plan.job?.deliver,
      bundles: plan.bundles,
      settings: plan.settings,
      executable: plan.executable,
      grant: plan.grant,
      secrets: plan.secrets,
      resumes: plan.resumes,
      supervisor: ownIdentity(),
      mark: newMark(),
      runtime_folder: newRuntimeFolder(plan.ambient),
    });
  }

  #stop(reason: Stop['reason'], message: string): void {
    this.#oversight.stop({ reason, message });
  }
}

function claim(session: Session, plan: LaunchPlan): SessionLog {
  mkdirSync(session.folder, { recursive: true, mode: 0o700 });
  const log = tryLock(session.path('locks')) && new SessionLog(session.path('log'));
  if (log && log.state.launches.length === plan.earlierLaunches) {
    rmSync(session.path('summary'), { force: true });
    return log;
  }
  throw new CommandError(
    'session_busy',
    `Another command resumed session ${session.id} first. To watch it: ${plan.invocation.program} status ${session.id} --follow`,
    EXIT.failed,
  );
}
