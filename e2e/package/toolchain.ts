import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import which from 'which';
import type { Sandbox } from '../support/sandbox';

const INSTALLED = path.resolve(import.meta.dirname, '../../.cache/toolchains/node_modules');

/** What `git submodule` runs, which npm's clone calls. */
const GIT_NEEDS = ['basename', 'sed', 'uname'];

/** All that is kept of this machine's npm settings: the way to its registry. */
const REGISTRY_SETTINGS = ['registry', 'cafile', 'proxy', 'https-proxy', 'noproxy', 'cache'];

const settings = JSON.parse(execaSync('npm', ['config', 'list', '--json']).stdout);
const REGISTRY_ENV = Object.fromEntries(
  [
    ...REGISTRY_SETTINGS.map((name) => [`npm_config_${name.replace('-', '_')}`, settings[name]]),
    ...['NODE_EXTRA_CA_CERTS', 'HTTPS_PROXY', 'NO_PROXY'].map((name) => [name, process.env[name]]),
  ]
    .map(([name, value]) => [name, String(value ?? '')])
    .filter(([, value]) => value !== ''),
);

export interface Toolchain {
  node: 20 | 22 | 24;
  npm: 10 | 11 | 12;
}

/** Gives the sandbox that Node and npm. Its PATH has no compiler, make or Python. */
export function useToolchain(sandbox: Sandbox, { node, npm }: Toolchain) {
  const programs = {
    node: path.join(INSTALLED, `node${node}`, 'bin', 'node'),
    npm: path.join(INSTALLED, `npm${npm}`, 'bin', 'npm-cli.js'),
    ...Object.fromEntries(GIT_NEEDS.map((name) => [name, which.sync(name)])),
  };
  for (const [name, file] of Object.entries(programs)) {
    rmSync(path.join(sandbox.bin, name), { force: true });
    symlinkSync(file, path.join(sandbox.bin, name));
  }

  sandbox.node = programs.node;
  Object.assign(sandbox.env, REGISTRY_ENV, { npm_config_prefix: sandbox.folder });
}
