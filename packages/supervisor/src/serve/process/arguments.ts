import type { LaunchPlan } from '../../terms/plan.ts';

/** For `hermes chat`. A value is joined to its flag, so none can pass for a flag. */
export function conversationArguments({ settings, resumes, isImpersonal }: LaunchPlan): string[] {
  const { turns } = settings.limits;
  const flags = {
    model: settings.model,
    provider: settings.provider,
    // Hermes loads its memory, despite --ignore-rules, wherever the toolsets hold it.
    toolsets: isImpersonal ? 'todo' : settings.toolsets.join(','),
    skills: settings.skills.join(','),
    resume: resumes,
    // At its own limit Hermes makes one more call, past every hook, so ours must come first.
    'max-turns': turns && turns + 1,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    value ? `--${flag}=${value}` : [],
  );
  return [
    'chat',
    '--cli',
    '--no-restore-cwd',
    ...given,
    ...(isImpersonal ? ['--ignore-rules'] : []),
  ];
}
