import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { digestOf, filesIn } from './files.mjs';
import { publish } from './publish.mjs';

/** Runs `body` under the folder's lock, in a process of its own. */
function underLock(folder: string, body: string) {
  const script = `
    import fs from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    import { withLock } from ${JSON.stringify(new URL('lock.mjs', import.meta.url).href)};
    await withLock('lock', () => {}, async () => { ${body} });`;
  return execa('node', ['--input-type=module', '--eval', script], { cwd: folder, reject: false });
}

test('builds that start at once take turns', async () => {
  const folder = tempFolder({ count: '0' });
  const increment = `
    const count = Number(fs.readFileSync('count', 'utf8'));
    await sleep(100);
    fs.writeFileSync('count', String(count + 1));`;

  await Promise.all([1, 2, 3, 4].map(() => underLock(folder, increment)));
  expect(readFileSync(path.join(folder, 'count'), 'utf8')).toBe('4');
});

test('a build that was killed does not block the next', async () => {
  const folder = tempFolder();
  await underLock(folder, "process.kill(process.pid, 'SIGKILL')");
  expect(filesIn(folder)).toEqual(['lock']);

  expect((await underLock(folder, '')).exitCode).toBe(0);
});

test('a stamp follows the content and names of sources, and ignores tests', () => {
  const folder = tempFolder({ 'src/a.ts': 'one' });
  const digest = () => digestOf(folder, ['src', 'absent.json']);
  const first = digest();

  writeFiles(folder, { 'src/a.ts': 'one', 'src/a.test.ts': 'a test' });
  expect(digest()).toBe(first);

  writeFileSync(path.join(folder, 'src/a.ts'), 'two');
  expect(digest()).not.toBe(first);

  writeFiles(folder, { 'src/a.ts': 'one', 'src/deep/b.ts': '' });
  expect(digest()).not.toBe(first);
});

test('publishing keeps what a running server may still load, within a bound', () => {
  const to = tempFolder();
  const historyFile = path.join(tempFolder(), 'history.json');

  for (const build of ['1', '2', '3', '4']) {
    const from = tempFolder({ 'entry.js': build, [`chunk-${build}.js`]: '' });
    publish({ from, to, historyFile, isEntry: (file) => file === 'entry.js' });
  }

  expect(filesIn(to)).toEqual(['chunk-2.js', 'chunk-3.js', 'chunk-4.js', 'entry.js']);
  expect(readFileSync(path.join(to, 'entry.js'), 'utf8')).toBe('4');
});
