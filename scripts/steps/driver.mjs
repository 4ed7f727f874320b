import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { inRoot } from '../support/paths.mjs';
import { publish } from '../support/publish.mjs';
import { stampedStep } from '../support/step.mjs';

const PACKAGE = path.join('node_modules', '@photostructure', 'sqlite');
const ENTRY = path.join('dist', 'index.cjs');
const LICENCES_OF_ITS_PARTS = { 'node-addon-api': 'LICENSE.md', 'node-gyp-build': 'LICENSE' };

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
      for (const [name, file] of Object.entries(LICENCES_OF_ITS_PARTS)) {
        cpSync(inRoot('node_modules', name, file), path.join(staging, `LICENSE.${name}`));
      }
      await build({
        entryPoints: [inRoot(PACKAGE, ENTRY)],
        outfile: path.join(staging, ENTRY),
        bundle: true,
        platform: 'node',
        logLevel: 'error',
        // They say what to build for, and would here pick a binary that this Node cannot load.
        define: { 'process.env.npm_config_arch': '""', 'process.env.npm_config_platform': '""' },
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
