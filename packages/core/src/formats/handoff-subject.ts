import * as z from 'zod';

// The contract between the plugins, which never import each other.

const text = z.string();
const texts = z.array(text);

/** A path that cannot leave the handoff's folder. */
export const relativePath = text.refine((path) =>
  path.split('/').every((part) => !['', '.', '..'].includes(part)),
);

export const convertedSubject = z.object({
  id: text,
  name: text,
  folder: text.describe('Where it was read, as an absolute path.'),
  copy: relativePath.describe('Its files, in the handoff.'),
  risk_classes: texts,
  hosts: texts,
});

export const importedAutomation = z
  .object({
    stem: text,
    id: text,
    kind: text,
    profile: text,
    name: text,
    draft: relativePath,
    seed: relativePath,
    home: relativePath.describe("The copy of its profile's files."),
    script: relativePath.nullable(),
    skills: z.array(relativePath),
    scopes: texts,
    credentials: texts,
    zone: text.optional().describe('The time zone of its schedule.'),
  })
  .describe('Enough to run one automation from the handoff alone.');

const sessionSubject = z.object({
  session_id: text,
  reason: text.nullable(),
  partial: z.boolean(),
  cwd: text,
  hermes: z.record(text, z.unknown()).describe('As in the session report.'),
  launches: z.array(z.record(text, z.unknown())).describe('As in the session report.'),
  log_head: text.describe("The hash of the log's last record."),
});

export const handoffSubjectSchema = z
  .discriminatedUnion('kind', [
    z.object({ kind: z.enum(['skill', 'plugin']), subject: convertedSubject }),
    z.object({
      kind: z.literal('automations'),
      subject: z.object({ automations: z.array(importedAutomation) }),
    }),
    z.object({ kind: z.literal('hermes_session'), subject: sessionSubject }),
  ])
  .meta({ title: 'Handoff subject' });

/** A handoff's `kind`, with the `subject` that goes with it. */
export type HandoffSubject = z.infer<typeof handoffSubjectSchema>;
export type ImportedAutomation = z.infer<typeof importedAutomation>;
