import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readIfPresent } from './files.mjs';
import { inRoot } from './paths.mjs';
import { npm, run } from './run.mjs';
import { step } from './step.mjs';

/**
 * Installs packages for the tests in `.cache/NAME`, unless those very versions are there. Of their
 * install scripts only `scripts` run, each given by its path in `node_modules`.
 */
export function installPinned({ name, title, what, versions, flags = [], scripts = [] }) {
  const folder = inRoot('.cache', name);
  const modules = path.join(folder, 'node_modules');
  const stampFile = path.join(folder, 'installed.json');
  const manifest = JSON.stringify({ private: true, dependencies: versions }, null, 2);
  const options = {
    name: `Installing ${what}`,
    fix: 'Check the connection to your npm registry.',
    quiet: true,
  };

  return step({
    name,
    title,
    isDone: () => readIfPresent(stampFile) === manifest && existsSync(modules),
    work() {
      mkdirSync(folder, { recursive: true });
      writeFileSync(path.join(folder, 'package.json'), manifest);
      const always = ['--ignore-scripts', '--no-audit', '--no-fund'];
      run([...npm(), 'install', '--prefix', folder, ...always, ...flags], options);
      for (const script of scripts) run([process.execPath, path.join(modules, script)], options);
      writeFileSync(stampFile, manifest);
    },
  });
}
