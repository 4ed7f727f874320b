import { inRoot } from '../support/paths.mjs';
import { publish } from '../support/publish.mjs';
import { run, tool } from '../support/run.mjs';
import { stampedStep } from '../support/step.mjs';

export function buildWeb() {
  return stampedStep({
    name: 'web',
    title: 'Building the workspace',
    sources: [
      'app',
      'components',
      'machines',
      'next.config.ts',
      'postcss.config.mjs',
      'tsconfig.json',
    ],
    output: inRoot('dist', 'web', 'index.html'),
    work() {
      run([...tool('next'), 'build'], {
        name: 'Building the workspace',
        env: { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' },
        quiet: true,
      });

      // Next empties out/ while it builds, so the server reads a copy.
      publish({
        from: inRoot('out'),
        to: inRoot('dist', 'web'),
        isEntry: (file) => !file.startsWith('_next'),
        historyFile: inRoot('.cache', 'build', 'web.files.json'),
      });
    },
  });
}
