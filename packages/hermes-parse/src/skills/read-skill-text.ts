import type { FileText } from '../files/guarded-reader.ts';
import { type JsonObject, yamlField, yamlText, yamlValueAsWritten } from '../syntax/yaml/node.ts';
import { type Declarations, readDeclarations } from './frontmatter/declarations.ts';
import { readAsMeant } from './frontmatter/read-frontmatter.ts';
import { firstTextLine } from './frontmatter/split.ts';
import { findMisreadings, findOversights, type Misreading } from './hermes/misreadings.ts';
import {
  hermesName,
  listName,
  readLikeHermes,
  viewAlone,
  type ViewContext,
} from './hermes/view.ts';
import { findInlineShell, findTemplateVariables } from './preprocessing.ts';
import type { Skill } from './skill.ts';

/** Gives what `compute` gave for the same key before, perhaps by way of JSON. */
export type Remember = <Value>(key: string, compute: () => Value) => Value;

/** What follows from a `SKILL.md` and its context alone. It is plain data, so it can be stored. */
export interface SkillText {
  stated: Declarations &
    Pick<
      Skill,
      | 'name'
      | 'description'
      | 'bodyLine'
      | 'frontmatter'
      | 'templateVariables'
      | 'inlineShell'
      | 'hermesView'
    >;
  lookupName: string | undefined;
  listName: string | undefined;
  remarks: Misreading[];
}

export function readSkillText(content: FileText, context: ViewContext): SkillText {
  const { release, folderName } = context;
  const meant = readAsMeant(content.text, release.yaml);
  const readings = readLikeHermes(content, meant, release);
  const declarations = readDeclarations(meant.fields, release);
  const misreadings = findMisreadings(content, meant, readings, release);
  const field = (name: string): string | undefined =>
    yamlText(yamlField(meant.fields, name))?.trim();
  return {
    stated: {
      name: field('name') || folderName,
      description: field('description') || (firstTextLine(meant.body) ?? ''),
      frontmatter: yamlValueAsWritten(meant.fields) as JsonObject,
      ...declarations,
      bodyLine: meant.bodyLine,
      templateVariables: findTemplateVariables(content.text),
      inlineShell: findInlineShell(content.text),
      hermesView: {
        ...viewAlone(readings, context),
        hiddenBy: [],
        misread: misreadings.length > 0,
      },
    },
    lookupName: readings && hermesName(readings.whole, folderName),
    listName: listName(readings, context),
    remarks: [...misreadings, ...findOversights(meant, declarations)],
  };
}
