import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { inRoot } from '../support/paths.mjs';
import { publish } from '../support/publish.mjs';
import { stampedStep } from '../support/step.mjs';

const PACKAGE = path.join('node_modules', '@photostructure', 'sqlite');
const ENTRY = path.join('dist', 'index.cjs');

/**
 * Puts SQLite's driver where the built program finds it first, with its binaries for every system.
 * As a dependency it would bring an install script and its C sources, and disown Node 20.
 */
export function copyDriver() {
  return stampedStep({
    name: 'driver',
    title: 'Adding SQLite',
    sources: [],
    output: inRoot('dist', PACKAGE, ENTRY),
    async work() {
      // Imported late: an earlier step may only just have installed it.
      const { build } = await import('esbuild');
      const staging = inRoot('.cache', 'build', 'driver');
      rmSync(staging, { recursive: true, force: true });

      for (const name of ['prebuilds', 'package.json', 'LICENSE']) {
        cpSync(inRoot(PACKAGE, name), path.join(staging, name), { recursive: true });
      }
      await build({
        entryPoints: [inRoot(PACKAGE, ENTRY)],
        outfile: path.join(staging, ENTRY),
        bundle: true,
        platform: 'node',
        logLevel: 'error',
      });

      publish({
        from: staging,
        to: inRoot('dist', PACKAGE),
        isEntry: (file) => file === ENTRY,
        historyFile: inRoot('.cache', 'build', 'driver.files.json'),
      });
    },
  });
}
