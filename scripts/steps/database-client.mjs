import { inRoot } from '../support/paths.mjs';
import { run, tool } from '../support/run.mjs';
import { stampedStep } from '../support/step.mjs';

export function generateDatabaseClient() {
  return stampedStep({
    name: 'database-client',
    title: 'Generating the database client',
    sources: ['prisma', 'prisma.config.ts'],
    output: inRoot('server', 'store', 'generated'),
    work: () =>
      run([...tool('prisma'), 'generate'], {
        name: 'Generating the database client',
        // Prisma downloads a schema engine that `generate` never runs. Naming any file stops it.
        env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
        quiet: true,
      }),
  });
}
