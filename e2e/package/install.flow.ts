import { lstatSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { driveMainJob } from '../support/main-job';
import { scriptMainJob } from '../support/main-job-script';
import type { Sandbox } from '../support/sandbox';
import { expect, test } from '../support/test';
import { useToolchain, type Toolchain } from './toolchain';

const CHECKOUT = path.resolve(import.meta.dirname, '../..');
const MOST_MEGABYTES = 45;

/** Packed by `npm run test:package`. */
const TARBALL = process.env.DLG_TARBALL;

/** What is committed, not what is in the working tree. */
const GIT_URL = `git+${pathToFileURL(CHECKOUT).href}`;

/** npm 12 does not run on Node 20. */
const TOOLCHAINS: Toolchain[] = [
  { node: 20, npm: 10 },
  { node: 20, npm: 11 },
  { node: 22, npm: 10 },
  { node: 22, npm: 11 },
  { node: 22, npm: 12 },
  { node: 24, npm: 10 },
  { node: 24, npm: 11 },
  { node: 24, npm: 12 },
];

/** Building takes most of a minute, so that is tried with one toolchain, unless all are asked for. */
const building = (one: Toolchain) => (process.env.DLG_EVERY_TOOLCHAIN ? TOOLCHAINS : [one]);

const named = ({ node, npm }: Toolchain) => `with Node ${node} and npm ${npm}`;

const npm = ({ env }: Sandbox, cwd: string, ...args: string[]) =>
  execa('npm', args, { cwd, env, extendEnv: false, stdin: 'ignore' });

/** The sandbox's folder is npm's prefix, so this puts `dlg` on its PATH. */
async function installGlobally(sandbox: Sandbox, ...args: string[]) {
  sandbox.cli = path.join(sandbox.bin, 'dlg');
  return npm(sandbox, sandbox.home, 'install', '--global', ...args);
}

async function expectWorkingLedger(sandbox: Sandbox) {
  for (const command of [['init'], ['new', 'Emails go out twice'], ['backup'], ['verify']]) {
    const { exitCode, stderr } = await sandbox.dlg(...command);
    expect(exitCode, stderr).toBe(0);
  }
  expect((await sandbox.dlg('search', 'email')).stdout).toContain('Emails go out twice');
}

function megabytesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true }).map((name) =>
    lstatSync(path.join(folder, name)),
  );
  return files.reduce((total, file) => total + (file.isFile() ? file.size : 0), 0) / 1e6;
}

test('installed in a project, it is small and runs the main job', async ({
  page,
  sandbox,
  idleServer: server,
}) => {
  useToolchain(sandbox, { node: 24, npm: 12 });
  const host = path.join(sandbox.folder, 'host');
  mkdirSync(host);
  writeFileSync(path.join(host, 'package.json'), '{ "private": true }');
  await npm(sandbox, host, 'install', '--no-audit', TARBALL);

  const megabytes = megabytesIn(path.join(host, 'node_modules'));
  console.log(`Installed: ${megabytes.toFixed(1)} MB`);
  expect(megabytes).toBeLessThanOrEqual(MOST_MEGABYTES);

  sandbox.cli = path.join(host, 'node_modules', '.bin', 'dlg');
  const agent = scriptMainJob(sandbox, 'claude');
  const brief = await driveMainJob(page, { sandbox, server, tool: 'claude' });
  expect(agent.prompts().at(-1)).toBe(brief);
});

for (const toolchain of TOOLCHAINS) {
  test(`from a tarball, ${named(toolchain)}`, async ({ sandbox }) => {
    useToolchain(sandbox, toolchain);
    await installGlobally(sandbox, '--engine-strict', TARBALL);
    await expectWorkingLedger(sandbox);
  });
}

for (const toolchain of building({ node: 22, npm: 10 })) {
  test(`from a git URL, ${named(toolchain)}`, async ({ sandbox }) => {
    useToolchain(sandbox, toolchain);
    await installGlobally(sandbox, GIT_URL, ...(toolchain.npm < 12 ? [] : ['--allow-git=root']));
    await expectWorkingLedger(sandbox);
  });
}

for (const toolchain of building({ node: 24, npm: 12 })) {
  test(`from a clone, ${named(toolchain)}`, async ({ sandbox }) => {
    useToolchain(sandbox, toolchain);
    const clone = path.join(sandbox.folder, 'clone');
    sandbox.git('clone', CHECKOUT, clone);

    const options = ['--dir', sandbox.root, '--port', '0', '--no-browser'];
    const started = npm(sandbox, clone, 'start', '--', ...options);
    try {
      const url = await new Promise<string>((resolve, reject) => {
        let output = '';
        started.stdout.on('data', (chunk) => {
          output += chunk;
          const found = /(http:\/\/127\.0\.0\.1:\d+)\//.exec(output);
          if (found) resolve(found[1]);
        });
        started.then(({ stdout }) => reject(new Error(`It ended early: ${stdout}`)), reject);
      });
      expect(await (await fetch(url)).text()).toContain('<html');
    } finally {
      started.kill();
      await started.catch(() => undefined);
    }

    sandbox.cli = path.join(clone, 'dist', 'dlg.js');
    await expectWorkingLedger(sandbox);
    expect(sandbox.git('-C', clone, 'status', '--porcelain')).toBe('');
  });
}
