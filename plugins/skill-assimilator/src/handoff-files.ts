/** The names in a skill's handoff folder. */
export const FILES = {
  report: 'hermes-skill-report.md',
  map: 'hermes-skill-capability-map.json',
  guide: 'seed-handoff.md',
  review: 'permission-review.md',
  manifest: 'ouroboros.plugin.draft.json',
  seed: 'seed.yaml',
  goal: 'auto-goal.txt',
  source: 'source',
} as const;
