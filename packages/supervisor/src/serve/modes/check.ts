import { join } from 'node:path';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { Mode } from '../mode.ts';
import type { Oversight } from '../oversight.ts';

/** For `doctor`: arms the gate, tries the sandbox, and lets Hermes exit before an agent exists. */
export const checkMode: Mode = {
  isService: false,
  // With a shell granted, a configured shell route is reported, and does not end the trial.
  trialScopes: ['hermes:launch', 'shell:execute'],
  arguments: () => [],
  handlers: (oversight, shared) => ({
    async backend(backend) {
      const reply = (await shared.backend(backend)) as object;
      const isOpen = oversight.launch.latest.sandbox_opened !== undefined;
      return { ...reply, trial: isOpen && trialCommand(oversight) };
    },
    routes_tried: (routes) => oversight.recorder.record({ type: 'routes_tried', ...routes }),
    seams_missing: (seams) => oversight.recorder.record({ type: 'seams_missing', ...seams }),
    async armed(terminal) {
      await shared.armed(terminal);
      return { allow: false };
    },
  }),
};

/** Succeeds only where the log and Hermes's settings are unseen, and the network is cut off or filtered. */
function trialCommand({ session, places, plan }: Oversight): string {
  const unseen = [session.path('log'), join(places.home, 'config.yaml')];
  const { cwd } = plan.settings;
  // Each is tried, since under Landlock `test` sees what cannot be done. None does harm.
  return [
    ...unseen.map((path) => `! ${shellCommand('grep', '-qs', '.', path)}`),
    `! ${shellCommand('touch', '-c', '-r', cwd, cwd)}`,
    `{ test "$(wc -l < /proc/net/route)" -le 1 || grep -q '^Seccomp:.2' /proc/self/status; }`,
  ].join(' && ');
}
