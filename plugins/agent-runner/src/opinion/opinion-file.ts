import { existsSync } from 'node:fs';
import type { CommandContext } from '@ouroboros-hermes/core';
import { saveReport } from '@ouroboros-hermes/core/command/save';
import { type Opinion, OPINIONS_VERSION } from '@ouroboros-hermes/core/formats/opinions';
import { assertOutside, type ProtectedFolder } from '@ouroboros-hermes/core/output/destination';
import { readOpinions } from '@ouroboros-hermes/core/output/read-opinions';
import { assertReplaceable } from '@ouroboros-hermes/core/output/report';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';

/** The file of `--out`. Opinions are only ever added, each as it arrives, since each was paid for. */
export class OpinionFile {
  constructor(
    readonly path: string,
    private readonly protectedFolders: readonly ProtectedFolder[],
    private readonly context: CommandContext,
  ) {
    assertOutside(path, protectedFolders);
    assertReplaceable(path, context.plugin);
  }

  read(): Opinion[] {
    return existsSync(this.path) ? readOpinions(this.path, decodeText) : [];
  }

  add(...opinions: Opinion[]): void {
    const { plugin, audit } = this.context;
    const document = {
      schema_version: OPINIONS_VERSION,
      generator: plugin.name,
      opinions: [...this.read(), ...opinions],
    };
    // Its texts are masked already, and a second mask could change a quotation.
    const content = renderJson(document, (text) => text);
    audit.answer({ artifacts: [], files_written: [] });
    saveReport(this.context, { path: this.path, content }, this.protectedFolders);
  }
}
