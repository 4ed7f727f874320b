import { renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { limits } from '@/server/limits';
import { importRecords } from '@/server/memory/import-records';
import { recordWithChain } from '@/server/memory/list';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';

function adr(title: string, decision: string, status = 'Accepted', date = '2021-03-14') {
  return `# ${title}\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Context\n\nWe have to choose.\n\n## Decision\n\n${decision}\n`;
}

const SHOP = {
  '0001-record-decisions.md': adr('1. Record decisions', 'We will write records.'),
  '0002-database.md': adr('2. Database', 'Carts go in MySQL.', 'Superceded by [3](0003-carts.md)'),
  '0003-carts.md': adr('3. Carts', 'Carts go in Postgres, beside the orders.'),
};

const ORIGIN = { actor: 'sam', authority: 'person', channel: 'cli' };

async function setUp() {
  const { person, store } = await testLedger();
  return {
    take: (location: string, dryRun = false) => person.adr.import({ path: location, dryRun }),
    record: (id: string) => store.read((db) => recordWithChain(db, id)),
    events: () => store.read((db) => db.event.count()),
    store,
  };
}

test('a folder gives linked records with their text, and a reason for all else', async () => {
  const { take, record, events } = await setUp();
  const folder = tempFolder({
    ...SHOP,
    'payments/0001-cards.MD':
      '\uFEFF# Cards\r\n\r\nDate: 03/04/2021\r\n\r\n## Decision\r\n\r\nTokens.\r\n',
    'README.md': '# Decisions',
    '0002-diagram.png': 'picture',
    '0004-huge.md': 'x'.repeat(limits.textBytes + 1),
    '0005-copy.md': SHOP['0003-carts.md'],
    'node_modules/pkg/0001-theirs.md': adr('Theirs', 'Not ours.'),
  });
  symlinkSync(folder, path.join(folder, 'loop'));

  expect(await take(folder, true)).toMatchObject({ imported: 4, dryRun: true });
  expect(await events()).toBe(0);
  expect(await take(folder)).toMatchObject({
    imported: 4,
    unchanged: 0,
    skipped: [
      { file: '0002-diagram.png', reason: 'not a Markdown file' },
      { file: '0004-huge.md', reason: 'larger than the limit of 2 MiB for one text' },
      { file: '0005-copy.md', reason: 'a copy of 0003-carts.md' },
      { file: 'loop', reason: 'a symbolic link' },
      { file: 'README.md', reason: 'an index page' },
    ],
  });

  expect(await record('d-2')).toMatchObject({
    voice: 'imported',
    status: 'superseded',
    current: { id: 'd-3', text: 'Carts go in Postgres, beside the orders.' },
    source: { file: '0002-database.md', original: SHOP['0002-database.md'] },
  });
  expect(await record('d-4')).toMatchObject({ status: 'unknown', date: null, domain: 'payments' });
});

test.each([
  ['Superseded by ADR-0002', 'Accepted', ['d-2']],
  ['Superseded by 2 and #3', 'Accepted', ['d-2', 'd-3']],
  ['Superseded by [the next](./0002-b%20c.html#top), see [3](0003-c.md)', 'Accepted', ['d-2']],
  ['Superseded by [ADR 2](https://wiki.example.org/17)', 'Accepted', ['d-2']],
  ['Accepted', 'Accepted\n\nSupersedes [1. A](0001-a.md)', ['d-2']],
  ['Accepted', 'Proposed\n\nSupersedes [1. A](0001-a.md)', []],
  ['Accepted', 'Needs work\n\nSupersedes ADR-1', []],
  ['Superseded by ADR-2', 'Needs work\n\nSupersedes ADR-1', ['d-2']],
  ['Superseded by ADR-2\n\nReinstated 2024-03-01', 'Accepted\n\nSupersedes ADR-1', []],
  ['Accepted', 'Accepted. Partly supersedes ADR-1', []],
  ['Superseded by [ADR 2](https://example.org/theirs/0002-z.md)', 'Accepted', []],
  ['Partly superseded by ADR-2', 'Accepted\n\nSupersedes ADR-1', []],
  ['Superseded by Postgres 2', 'Accepted', []],
  ['Superseded by https://example.org/pull/2', 'Accepted', []],
])('%j and %j make the successors %j', async (first, second, successors) => {
  const { take, record } = await setUp();
  await take(
    tempFolder({
      '0001-a.md': adr('A', 'One.', first),
      '0002-b c.md': adr('B', 'Two.', second),
      '0003-c.md': adr('C', 'Three.'),
      'other/0002-d.md': adr('D', 'Four.'),
    }),
  );

  const { supersededBy } = await record('d-1');
  expect(supersededBy.map(({ id }) => id).sort()).toEqual(successors);
});

test('a status in doubt, and a number that two files have, each get a warning', async () => {
  const { take, record } = await setUp();
  const { warnings } = await take(
    tempFolder({
      '0002-dark-theme.md': adr('2. Dark theme', 'Offer one.'),
      '0002-memory.md': adr('2. Sessions in memory', 'In memory.'),
      '0003-redis.md': adr('3. Sessions in Redis', 'In Redis.', 'Accepted\n\nSupersedes ADR-0002'),
      '0004-fonts.md': adr('4. Fonts', 'Serif.', 'Ask Sam'),
    }),
  );

  expect(warnings).toEqual([
    expect.stringMatching(/^0004-fonts.md: its status is unknown, because "Ask Sam"/),
    expect.stringMatching(/^0003-redis.md: ADR-0002 names 2 files, 0002-dark-theme.md and 0002-m/),
  ]);
  expect(await record('d-2')).toMatchObject({ status: 'active' });
});

test.each([
  [
    'Needs work',
    'active',
    'it is not taken as superseded by 0003-b.md, whose own status is unknown.',
  ],
  ['Accepted', 'superseded', 'it says accepted, but 0003-b.md supersedes it, which counts.'],
])('a successor that says %j leaves a record %s, and names it', async (says, status, warning) => {
  const { take, record } = await setUp();
  const { warnings } = await take(
    tempFolder({
      '0002-a.md': '---\nstatus: accepted\n---\n# A\n\n## Decision\n\nOne.\n',
      '0003-b.md': adr('B', 'Two.', `${says}\n\nSupersedes ADR-2`),
    }),
  );

  expect(warnings).toContain(`0002-a.md: ${warning}`);
  expect(await record('d-1')).toMatchObject({ status });
});

test.each(['', '0001-a.md'])('importing %j again corrects what was misread', async (part) => {
  const { take, record, store } = await setUp();
  const files = {
    '0001-a.md': adr('A', 'One.', 'Accepted. The fonts are\nsuperseded by ADR-2.'),
    '0002-b.md': adr('B', 'Two.'),
  };
  const misread = Object.entries(files).map(([file, original], index) => ({
    ...{ uid: String(index).repeat(32), format: 'adr', file, original, text: 'x', date: null },
    ...(index ? { status: 'active' } : { status: 'superseded', supersededBy: ['1'.repeat(32)] }),
  }));
  await store.writeRows(ORIGIN, (tx) => importRecords(tx, misread));

  const location = path.join(tempFolder(files), part);
  expect((await take(location)).records[0]).toMatchObject({ id: 'd-1', corrected: true });
  expect(await record('d-1')).toMatchObject({ status: 'active', supersededBy: [] });
  expect(await take(location)).toMatchObject({ imported: 0 });
});

test('a template that was once taken for a record is retired', async () => {
  const { take, store } = await setUp();
  const [file, original] = ['0000-vorlage.de.md', adr('ADR-NNNN: Name', 'Was?')];
  const misread = { uid: '0'.repeat(32), format: 'adr', file, original, text: 'Was?', date: null };
  await store.writeRows(ORIGIN, (tx) => importRecords(tx, [{ ...misread, status: 'active' }]));

  const folder = tempFolder({ [file]: original });
  expect(await take(folder)).toMatchObject({ unchanged: 0, records: [{ status: 'retired' }] });
  expect(await take(folder)).toMatchObject({ unchanged: 0, imported: 0 });
});

test('the same records add nothing: again, from a clone, from above, or one at a time', async () => {
  const { take, events } = await setUp();
  const folder = tempFolder(SHOP);
  await take(folder);
  const before = await events();

  const onWindows = Object.entries(SHOP).map(([name, text]) => [
    `docs/adr/${name}`,
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  ]);
  for (const again of [folder, tempFolder(Object.fromEntries(onWindows))]) {
    expect(await take(again)).toMatchObject({ imported: 0, unchanged: 3 });
  }
  for (const name of Object.keys(SHOP)) {
    expect(await take(path.join(folder, name))).toMatchObject({ imported: 0, unchanged: 1 });
  }
  expect(await events()).toBe(before);
});

test('an edited file is a newer version, in place, renamed or in a clone', async () => {
  const { take, record, store } = await setUp();
  const folder = tempFolder(SHOP);
  await take(folder);
  const newer = { imported: 1, unchanged: 2, records: [{ id: 'd-3', newerVersion: true }] };

  writeFiles(folder, { '0003-carts.md': adr('3. Baskets', 'SQLite.') });
  expect(await take(folder)).toMatchObject(newer);
  writeFiles(folder, SHOP);
  expect(await take(folder)).toMatchObject(newer);

  const clone = tempFolder({ ...SHOP, '0003-carts.md': adr('3. Carts', 'Redis.', 'Deprecated') });
  expect(await take(clone)).toMatchObject(newer);
  expect(await take(folder)).toMatchObject({ imported: 0, unchanged: 3 });

  writeFiles(clone, { '0003-carts.md': adr('3. Carts', 'Redis, for now.', 'Deprecated') });
  renameSync(path.join(clone, '0003-carts.md'), path.join(clone, '0003-redis.md'));
  expect(await take(clone)).toMatchObject(newer);

  await store.rebuild();
  expect(await record('d-3')).toMatchObject({ status: 'retired', text: 'Redis, for now.' });
  expect(await store.read((db) => db.decisionRecord.count())).toBe(3);
});

test('another team’s folder with the same file names replaces nothing', async () => {
  const { take, record } = await setUp();
  await take(tempFolder(SHOP));

  const theirs = tempFolder({
    '0001-record-decisions.md': adr(
      '1. Record decisions',
      'We will write records.',
      'Accepted',
      '2019-01-01',
    ),
    '0002-database.md': adr('2. Database', 'Oracle.'),
    '0003-carts.md': adr('3. Carts', 'Carts go in Mongo.'),
  });

  expect((await take(theirs)).records.map(({ id }) => id)).toEqual(['d-4', 'd-5', 'd-6']);
  expect(await record('d-3')).toMatchObject({ text: 'Carts go in Postgres, beside the orders.' });
});

test('a folder with a record is offered, until one has been imported', async () => {
  const { person, project } = await testLedger();
  writeFiles(project.root, { 'docs/decisions/README.md': '# Decisions' });
  expect(await person.adr.offer()).toBeNull();

  writeFiles(path.join(project.root, 'doc/adr'), SHOP);
  expect(await person.adr.offer()).toEqual({ folder: 'doc/adr' });
  await person.adr.import({ path: 'doc/adr' });
  expect(await person.adr.offer()).toBeNull();
});

test('a folder that is not there is refused with its path', async () => {
  const { take } = await setUp();

  await expect(take(path.join(tempFolder(), 'adr'))).rejects.toThrow(/adr could not be read/);
});
