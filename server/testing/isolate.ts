import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import which from 'which';

// Runs before every test file. The developer's own agent CLIs, logins and settings must be out of
// reach, so the environment is replaced by one that holds only these programs.
const PROGRAMS = ['git', 'sh', 'ps', 'sleep', 'cat', 'env', 'mkfifo'];

const home = mkdtempSync(path.join(tmpdir(), 'dlg-home-'));
const bin = mkdtempSync(path.join(home, 'bin-'));
symlinkSync(process.execPath, path.join(bin, 'node'));
for (const program of PROGRAMS) {
  const found = which.sync(program, { nothrow: true });
  if (found) symlinkSync(found, path.join(bin, program));
}

const original = { ...process.env };
for (const name of Object.keys(process.env)) {
  if (!/^(VITEST|NODE_ENV$|TMPDIR$|LANG$)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  PATH: bin,
  DLG_CONFIG: path.join(home, 'dlg', 'config.json'),
});

afterAll(() => {
  Object.assign(process.env, original);
  rmSync(home, { recursive: true, force: true });
});
