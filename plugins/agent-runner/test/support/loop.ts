import { output, run, say, type ScriptedModel, textOf, type Step } from '@ouroboros-hermes/testkit';
import type { Rig } from './rig.ts';

const CLARITY = ['goal', 'constraint', 'success_criteria', 'context'].flatMap((name) => [
  [`${name}_clarity_score`, 0.95],
  [`${name}_clarity_justification`, 'Clear.'],
]);
const SEED = `GOAL: Do as asked.
CONSTRAINTS: ["Keep it short"]
ACCEPTANCE_CRITERIA: [{"description":"note.md exists and names the outcome","verify":"touch ../by-verify; test -s note.md","artifacts":["note.md"],"expect":"NONE"}]
ONTOLOGY_NAME: Note
ONTOLOGY_DESCRIPTION: A note.
ONTOLOGY_FIELDS: [{"name":"outcome","type":"string","description":"The outcome"}]
EVALUATION_PRINCIPLES: [{"name":"complete","description":"It is whole","weight":1.0}]
EXIT_CONDITIONS: [{"name":"done","description":"Written","criteria":"note.md exists"}]
PROJECT_TYPE: greenfield`;
const VERDICT = {
  score: 0.95,
  verdict: 'pass',
  dimensions: {},
  differences: [],
  suggestions: [],
  reasoning: 'Fine.',
};

/** In a worker's prompt alone. */
export const WORKER = 'Auto Recursion Guard';

/** Has the model answer Ouroboros's own questions, and play `steps` as a worker. */
export function playOuroboros(model: ScriptedModel, ...steps: Step[]): void {
  model.on(WORKER, ...steps);
  const answer: Step = ({ messages }) => {
    const prompt = textOf(messages.findLast(({ role }) => role === 'user'));
    if (prompt.includes('quality assurance judge')) return say(JSON.stringify(VERDICT));
    if (prompt.includes('goal_clarity_score'))
      return say(
        JSON.stringify({ ...Object.fromEntries(CLARITY), next_question: 'What must it hold?' }),
      );
    return say(prompt.includes('ONTOLOGY_NAME') ? SEED : 'What must the result hold?');
  };
  for (const cue of ['User: ', 'You answer one interview question']) model.on(cue, answer);
}

/** Makes the project a repository with one commit, and keeps Ouroboros from leaving a daemon. */
export async function prepareLoop({ user }: Rig): Promise<void> {
  Object.assign(user.env, { OUROBOROS_DASHBOARD: '0', OUROBOROS_AUTO_INVESTIGATOR_MAX_CALLS: '0' });
  const script = `git init -q && echo A garden. > README.md && git add README.md &&
    git -c user.name=Test -c user.email=test@example.com commit -qm Start`;
  await output('sh', ['-c', script], { cwd: user.project, env: user.env });
}

/** Types a line into a shell. */
export function shellOf({ user }: Rig) {
  return (line: string, cwd = user.project) => run('sh', ['-c', line], { cwd, env: user.env });
}
