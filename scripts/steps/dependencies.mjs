import { readIfPresent } from '../support/files.mjs';
import { inRoot } from '../support/paths.mjs';
import { npm, run } from '../support/run.mjs';
import { step } from '../support/step.mjs';

const INSTALL = [
  'install',
  // The build needs the dev dependencies, which NODE_ENV=production would leave out.
  '--include=dev',
  // None is needed. They would download Prisma's engines, and compile addons for a test's SSH server.
  '--ignore-scripts',
  '--no-save',
  '--no-audit',
  '--no-fund',
];

export async function installDependencies() {
  await step({
    name: 'dependencies',
    title: 'Installing dependencies',
    isDone: matchesLockFile,
    // Not `npm ci`, which would install everything again after any change to the lock file.
    work: () =>
      run([...npm(), ...INSTALL], {
        name: 'Installing the dependencies',
        fix: 'Check the connection to your npm registry.',
        // The second and third undo `npm install --global`, whose settings reach this npm too.
        env: { DLG_INSTALLING: '1', npm_config_global: 'false', npm_config_location: 'project' },
        quiet: true,
      }),
  });
}

/** npm records what it installed in node_modules/.package-lock.json, once it has finished. */
function matchesLockFile() {
  const installed = packagesIn(inRoot('node_modules', '.package-lock.json'));

  return Object.entries(packagesIn(inRoot('package-lock.json')))
    .filter(([location, wanted]) => location !== '' && !wanted.optional)
    .every(([location, wanted]) => installed[location]?.version === wanted.version);
}

function packagesIn(lockFile) {
  return JSON.parse(readIfPresent(lockFile) ?? '{}').packages ?? {};
}
