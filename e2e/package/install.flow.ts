import { lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { driveMainJob } from '../support/main-job';
import { scriptMainJob } from '../support/main-job-script';
import { expect, test } from '../support/test';

const CHECKOUT = path.resolve(import.meta.dirname, '../..');
const MOST_MEGABYTES = 45;

/** npm needs this machine's registry settings, but not those of the `npm run` that started us. */
const NPM_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package_|lifecycle_|command$|config_local_prefix$)/.test(name),
  ),
);

const npm = (cwd: string, ...args: string[]) =>
  execa('npm', args, { cwd, env: NPM_ENV, extendEnv: false });

/** Each gives what to pass to `npm install`. */
const SOURCES = {
  async 'a tarball'(folder: string) {
    await npm(CHECKOUT, 'pack', '--pack-destination', folder);
    return path.join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz')),
    );
  },
  // What is committed, not what is in the working tree.
  'a git URL': async () => `git+${pathToFileURL(CHECKOUT).href}`,
};

function megabytesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true }).map((name) =>
    lstatSync(path.join(folder, name)),
  );

  // A compiled addon is there under several hard links.
  const sizes = new Map(files.filter((file) => file.isFile()).map(({ ino, size }) => [ino, size]));
  return [...sizes.values()].reduce((total, size) => total + size, 0) / 1e6;
}

for (const [source, specify] of Object.entries(SOURCES)) {
  test(`installed from ${source}, it runs the main job`, async ({
    page,
    sandbox,
    idleServer: server,
  }) => {
    const host = path.join(sandbox.folder, 'host');
    mkdirSync(host);
    writeFileSync(path.join(host, 'package.json'), '{ "private": true }');
    await npm(host, 'install', '--no-audit', '--no-fund', await specify(sandbox.folder));

    const megabytes = megabytesIn(path.join(host, 'node_modules'));
    console.log(`Installed from ${source}: ${megabytes.toFixed(1)} MB`);
    expect(megabytes).toBeLessThanOrEqual(MOST_MEGABYTES);

    sandbox.cli = path.join(host, 'node_modules', '.bin', 'dlg');
    const agent = scriptMainJob(sandbox, 'claude');
    const brief = await driveMainJob(page, { sandbox, server, tool: 'claude' });
    expect(agent.prompts().at(-1)).toBe(brief);
  });
}
