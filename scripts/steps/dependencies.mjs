import { spawnSync } from 'node:child_process';
import { readIfPresent } from '../support/files.mjs';
import { inRoot, root } from '../support/paths.mjs';
import { npm, run } from '../support/run.mjs';
import { ScriptError } from '../support/script.mjs';
import { step } from '../support/step.mjs';

const COMPILER_FIX =
  'Where no prebuilt SQLite can be downloaded, it is compiled, which needs python3, make and a C++ compiler.';

export async function installDependencies() {
  await step({
    name: 'dependencies',
    title: 'Installing dependencies (a few minutes, the first time)',
    isDone: matchesLockFile,
    // Not `npm ci`, which would compile SQLite again after every change to the lock file.
    // The build needs the dev dependencies, which NODE_ENV=production would leave out.
    work: () =>
      run([...npm(), 'install', '--include=dev', '--no-save', '--no-audit', '--no-fund'], {
        name: 'Installing the dependencies',
        fix: `Check the connection to your npm registry. ${COMPILER_FIX}`,
        // The second and third undo `npm install --global`, whose settings reach this npm too.
        env: { DLG_INSTALLING: '1', npm_config_global: 'false', npm_config_location: 'project' },
        quiet: true,
      }),
  });

  await step({
    name: 'dependencies',
    title: `Building SQLite for Node ${process.versions.node}`,
    isDone: sqliteLoads,
    work: rebuildSqlite,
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

/** In a process of its own, because an addon built for another Node can crash its host. */
function sqliteLoads() {
  const probe = "new (require('better-sqlite3'))(':memory:')";
  return spawnSync(process.execPath, ['-e', probe], { cwd: root }).status === 0;
}

function rebuildSqlite() {
  run([...npm(), 'rebuild', 'better-sqlite3'], {
    name: 'Building SQLite',
    fix: COMPILER_FIX,
    quiet: true,
  });
  if (sqliteLoads()) return;

  throw new ScriptError(
    'SQLite was not built, most likely because npm is set to ignore install scripts.',
    `Allow this one: in ${root}, run \`npm rebuild better-sqlite3 --ignore-scripts=false\`.`,
  );
}
