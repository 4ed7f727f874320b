import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { inRoot } from '../support/paths.mjs';
import { stampedStep } from '../support/step.mjs';
import { serverFolders } from './server.mjs';

const folder = inRoot('dist', 'client');

/** Declarations for `decision-ledger/client`. Only packing and the tests need them. */
export function buildTypes() {
  return stampedStep({
    name: 'types',
    title: "Writing the client's types",
    sources: [...serverFolders, 'scripts/support'],
    output: path.join(folder, 'index.d.ts'),
    async work() {
      // Imported late: an earlier step may only just have installed it.
      const { default: ts } = await import('typescript');
      const { declareApi } = await import('../support/api-types.mjs');

      const declare = (file) =>
        ts
          .transpileDeclaration(readFileSync(inRoot(file), 'utf8'), {})
          .outputText.replaceAll("'@/server/errors'", "'./errors.js'")
          .replaceAll("'./api'", "'./api.js'");

      mkdirSync(folder, { recursive: true });
      writeFileSync(path.join(folder, 'api.d.ts'), await declareApi());
      writeFileSync(path.join(folder, 'errors.d.ts'), declare('server/errors.ts'));
      writeFileSync(path.join(folder, 'index.d.ts'), declare('client/index.ts'));
    },
  });
}
