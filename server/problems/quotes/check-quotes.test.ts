import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { checkQuotes } from './check-quotes';
import { LARGEST_FILE_BYTES } from './project-file';

const CODE = [
  '\ufeffconst limit = 100;',
  '',
  'function save(row, ...rest) {',
  '\tif (locked)  return false;',
  '\twrite(row);',
  '}',
  '// one writer',
  'write(row);',
].join('\r\n');

async function check(quote: string, source: string, workdir = tempFolder({ 'src/db.ts': CODE })) {
  const [checked] = await checkQuotes(workdir, [{ quote, source }]);
  return checked?.check;
}

test("keeps the order and the caller's own fields", async () => {
  const quotes = [
    { quote: 'const limit', source: 'db.ts:1', key: 'K1' },
    { quote: 'const limit', source: 'db.ts:7', key: 'K2' },
  ];
  expect(await checkQuotes(tempFolder({ 'db.ts': CODE }), quotes)).toEqual([
    {
      ...quotes[0],
      check: { result: 'verified', path: 'db.ts', line: 1, detail: 'found at line 1' },
    },
    { ...quotes[1], check: { result: 'moved', path: 'db.ts', line: 1, detail: 'moved to line 1' } },
  ]);
});

test.each([
  'src/db.ts',
  'src/db.ts:4',
  'src/db.ts:3-6',
  'src/db.ts:3–6',
  'src/db.ts:4:9',
  'src/db.ts#L3-L6',
  'src/db.ts (line 4)',
  'src/db.ts, lines 3 to 6',
  'src/db.ts:4 (in save)',
  'src/db.ts (save)',
  '`./src/db.ts:4`',
  '.\\src\\db.ts:4',
  '[db.ts](src/db.ts#L4)',
])('understands the source %s', async (source) => {
  expect(await check('if (locked)', source)).toMatchObject({
    result: 'verified',
    path: 'src/db.ts',
    line: 4,
  });
});

test.each([
  'if ( locked ) return false;',
  'if (locked)\n  return false;\nwrite(row);',
  '`if (locked) return false;`',
  '```ts\nif (locked) return false;\n```',
  '4 | if (locked) return false;\n5 | write(row);',
  '     4\tif (locked) return false;',
  'if (locked) ... write(row);',
  'if (locked) return false;\n// ...\n}',
])('verifies %j', async (quote) => {
  expect(await check(quote, 'src/db.ts:4')).toMatchObject({ result: 'verified', line: 4 });
});

test.each([
  'const limit = 10',
  'if (!locked) return false;',
  'IF (LOCKED)',
  'returnfalse',
  'write(row); ... if (locked)',
  'function save( ... invented()',
  'l ... t',
])('does not find %j', async (quote) => {
  expect(await check(quote, 'src/db.ts')).toMatchObject({ result: 'notFound', line: null });
});

test('does not join pieces from distant parts of a file', async () => {
  const workdir = tempFolder({ 'a.ts': `if (admin)\n${'step();\n'.repeat(100)}deleteAll();` });
  expect(await check('if (admin) ... deleteAll();', 'a.ts', workdir)).toMatchObject({
    result: 'notFound',
  });
});

test('prefers the occurrence nearest to the cited line, however many there are', async () => {
  expect(await check('write(row);', 'src/db.ts:20')).toMatchObject({ result: 'moved', line: 8 });

  const workdir = tempFolder({ 'a.ts': 'step();\n'.repeat(1000) });
  expect(await check('step();', 'a.ts:900', workdir)).toMatchObject({
    result: 'verified',
    line: 900,
  });
});

test('a file that does not exist is not found', async () => {
  expect(await check('let a', 'src/gone.ts:1')).toMatchObject({
    result: 'notFound',
    detail: 'no such file',
  });
});

test.each([
  ['let a', 'https://example.com/db.ts:4', 'a URL'],
  ['let a', '', 'no file named'],
  ['let a', 'the team wiki', 'no file named'],
  ['let a', 'src', 'not a regular file'],
  [' ', 'src/db.ts', 'too little is quoted'],
  ['... }', 'src/db.ts', 'too little is quoted'],
])('cannot check %j in %j', async (quote, source, detail) => {
  expect(await check(quote, source)).toMatchObject({ result: 'notCheckable', detail });
});

test('cannot check a binary file, a huge file or a FIFO', async () => {
  const workdir = tempFolder({ 'a.bin': 'ab\0', 'a.log': 'ab'.padEnd(LARGEST_FILE_BYTES + 1) });
  execFileSync('mkfifo', [path.join(workdir, 'pipe')]);

  for (const source of ['a.bin', 'a.log', 'pipe']) {
    expect(await check('ab', source, workdir)).toMatchObject({
      result: 'notCheckable',
      path: source,
    });
  }
});

test('stays inside the working directory', async () => {
  const parent = tempFolder({ 'app/a (1).ts': 'let a', 'app-2/b.ts': 'let a' });
  const workdir = path.join(parent, 'app');
  const outside = path.join(parent, 'app-2/b.ts');
  symlinkSync(outside, path.join(workdir, 'out.ts'));
  symlinkSync(path.dirname(outside), path.join(workdir, 'folder'));
  symlinkSync('a (1).ts', path.join(workdir, 'in.ts'));

  for (const source of [
    '../app-2/b.ts',
    outside,
    'out.ts:1',
    'folder/b.ts',
    'folder/gone.ts',
    '~/b.ts',
  ]) {
    expect(await check('let a', source, workdir), source).toMatchObject({
      detail: 'outside the project',
    });
  }
  for (const source of ['in.ts', 'a (1).ts', `${workdir}/a (1).ts:1`]) {
    expect(await check('let a', source, workdir), source).toMatchObject({ result: 'verified' });
  }
});
