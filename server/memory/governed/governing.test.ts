import { mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { gitIn } from '@/server/testing/git';
import { BUILT_POOL, builtDecision, POOL, WATCH } from '@/server/testing/governed';
import { approveShown, testLedger } from '@/server/testing/ledger';
import { decide } from '@/server/testing/records';
import { git, revertAndWait } from '@/server/testing/sending';
import { writeSettings } from '@/server/testing/settings';
import { labelOfRecord } from '../find';
import { governingDecisions } from './governing';

const found = ({ store, project }, ...places) =>
  store.read((db) => governingDecisions(db, project, places));
const quickly = async ({ store, project }, file) =>
  (await store.read((db) => governingDecisions(db, project, [file], { quick: true }))).length;
const labels = async (ledger, ...places) =>
  (await found(ledger, ...places)).map(({ record }) => labelOfRecord(record));

test('a decision governs what it built, but no lock file, until that is reverted', async () => {
  const ledger = await builtDecision({ 'package-lock.json': '{}' });
  const { person, problemId, project, store } = ledger;

  await store.rebuild();
  expect(await found(ledger, path.join(project.root, 'src/pool.js'))).toMatchObject([
    { path: 'src/pool.js', ground: 'built' },
  ]);
  expect(await labels(ledger, 'src')).toEqual(['#2']);
  expect(await labels(ledger, '.')).toEqual(['#2']);
  expect(await labels(ledger, 'package-lock.json', 'src/pool', 'sr', '../src', 'a\0')).toEqual([]);

  const [{ id: sendingId }] = await person.sending.list({ problemId });
  await revertAndWait(person, { sendingId, goOn: true });
  expect(await labels(ledger, 'src')).toEqual([]);
});

test('only the person’s evidence governs, and only while the decision stands', async () => {
  const ledger = await builtDecision();
  const quote = { problemId: 1, quote: 'this.waiting.enqueue(owner)', source: 'src/pool.js' };
  await ledger.agent.problems.addEvidence(quote);
  expect(await labels(ledger, 'src/pool.js')).toEqual(['#2']);

  await ledger.person.problems.addEvidence(quote);
  expect(await labels(ledger, { path: 'src/pool.js', line: 7 })).toEqual(['#1', '#2']);
  expect(await labels(ledger, { path: 'src/pool.js', line: 13 })).toEqual(['#2', '#1']);

  await ledger.person.records.supersede({ id: 'p-2', text: 'Release it after all.' });
  await ledger.person.problems.delete({ problemId: 1 });
  expect(await labels(ledger, 'src/pool.js')).toEqual(['d-1']);
});

test('lines are found where they stand now, also with a variable renamed', async () => {
  const ledger = await builtDecision();
  const edited = `// One\n// Two\n${BUILT_POOL.replaceAll('started', 'since')}`;
  writeFiles(ledger.project.root, { 'src/pool.js': edited });

  const [{ lines }] = await found(ledger, { path: 'src/pool.js', line: 1 });
  expect(lines).toEqual({ from: 13, to: 19 });
});

test('it follows a rename before and after the commit, and not to a new file of the old name', async () => {
  const ledger = await builtDecision();
  const { project, commit } = ledger;
  const move = (from, to) => renameSync(path.join(project.root, from), path.join(project.root, to));

  expect(await quickly(ledger, 'src/pool.js')).toBe(1);
  mkdirSync(path.join(project.root, 'lib'));
  move('src/pool.js', 'lib/slots é.js');
  expect(await quickly(ledger, 'lib/slots é.js')).toBe(1);
  expect(await labels(ledger, 'lib/slots é.js')).toEqual(['#2']);
  commit();
  expect(await labels(ledger, 'src/pool.js')).toEqual(['#2']);
  move('lib/slots é.js', 'lib/[id].js');
  commit();
  expect(await quickly(ledger, 'lib/[id].js')).toBe(1);
  commit({ 'src/pool.js': 'export const swimming = true;\n' });

  expect(await found(ledger, 'lib')).toMatchObject([
    { path: 'lib/[id].js', recordedAs: 'src/pool.js' },
  ]);
  expect(await labels(ledger, 'src/pool.js', 'src')).toEqual([]);

  git(project, 'reset', '--hard', 'HEAD~3');
  expect(await labels(ledger, 'src/pool.js')).toEqual(['#2']);
});

test('it follows its own lines to another file, but neither a copy nor other lines', async () => {
  const ledger = await builtDecision();
  ledger.commit({ 'src/copy.js': WATCH, 'src/pool.js': WATCH, 'src/class.js': POOL });
  expect(await labels(ledger, 'src/copy.js', 'src/class.js')).toEqual([]);

  writeFiles(ledger.project.root, { 'src/pool.js': '// Moved.\n', 'src/watch.js': WATCH });
  expect(await labels(ledger, 'src/watch.js')).toEqual(['#2']);
  ledger.commit();
  expect(await labels(ledger, 'src/watch.js')).toEqual(['#2']);
});

test('a linked worktree has its own moves, also where the working directory is set', async () => {
  const ledger = await builtDecision();
  const tree = path.join(tempFolder(), 'linked');
  git(ledger.project, 'worktree', 'add', tree);
  gitIn(tree, 'mv', 'src/pool.js', 'src/slots.js');
  writeSettings(ledger.project, 'project', { workdir: '.' });

  const linked = { ...ledger, project: { ...ledger.project, tree } };
  expect(await labels(linked, path.join(tree, 'src/slots.js'))).toEqual(['#2']);
  expect(await labels(ledger, 'src/slots.js')).toEqual([]);
});

test('the person adds and removes paths and globs, and an agent only on testimony', async () => {
  const ledger = await builtDecision({ 'test/pool.test.js': 'test();\n' });
  const { person, agent, store } = ledger;

  await person.code.govern({ id: 'p-2', add: ['*.sql', 'app/[id]/*.tsx', 'test/keep.js'] });
  await person.code.govern({ id: 'p-2', add: ['src/**'], remove: ['./test/'] });
  await store.rebuild();
  for (const file of ['db/a.sql', 'app/[id]/page.tsx', 'test/keep.js', 'src/worker.js'])
    expect(await labels(ledger, file)).toEqual(['#2']);
  expect(await labels(ledger, 'test/pool.test.js', 'app/i/page.tsx', 'a.SQL')).toEqual([]);

  await person.code.govern({ id: 'p-2', remove: ['src/**'] });
  expect(await labels(ledger, 'src/worker.js')).toEqual([]);
  expect(await labels(ledger, 'src/pool.js')).toEqual(['#2']);

  await person.code.govern({ id: 'p-2', restore: ['test'] });
  expect(await labels(ledger, 'test/pool.test.js')).toEqual(['#2']);
  expect(await labels(ledger, 'test/other.js')).toEqual([]);

  await expect(agent.code.govern({ id: 'p-2', remove: ['src'] })).rejects.toThrow('the person');
  await expect(person.code.govern({ id: 'p-2', add: ['../x'] })).rejects.toThrow('outside');
  const { id } = await agent.records.commit({ text: 'Pools are small.' });
  await agent.code.govern({ id, add: ['src/pool.js'] });
  expect(await labels(ledger, 'src/pool.js')).toEqual(['#2', 'd-1']);
});

test('an imported ADR governs the existing paths that it names', async () => {
  const ledger = await testLedger();
  const { root } = ledger.project;
  const adr = (title, body) => `# ${title}\n\n## Status\n\nAccepted\n\n## Decision\n\n${body}\n`;
  writeFiles(root, {
    'lib/db/index.js': '',
    'test/a.js': '',
    'ops/run.sh': '',
    'docs/adr/0001-a.md': adr(
      'Send once',
      'In `src/worker.js:2`, lib/db/ and [this](../../ops/run.sh), but not src/later.js. ' +
        'We `test` it. See docs/adr/0002-b.md and https://example.com/test/a.js.',
    ),
    'docs/adr/0002-b.md': adr('Other', 'Nothing.'),
  });
  const importing = () => ledger.person.adr.import({ path: path.join(root, 'docs/adr') });
  const paths = async () =>
    (await ledger.store.read((db) => db.governedPath.findMany())).map(({ path }) => path).sort();

  await importing();
  expect(await paths()).toEqual(['lib/db', 'ops/run.sh', 'src/worker.js']);
  expect(await labels(ledger, 'lib/db/index.js')).toEqual(['d-1']);

  rmSync(path.join(root, 'src/worker.js'));
  writeFiles(root, { 'src/later.js': '' });
  await importing();
  expect(await paths()).toEqual(['lib/db', 'ops/run.sh', 'src/later.js', 'src/worker.js']);
});

test('so does a light record, and searching for a path finds both kinds', async () => {
  const { agent } = await builtDecision();
  await agent.elen.commit({ text: 'Keep the pool small', constraints: ['See src/pool.js.'] });
  const hits = async (query, filter = {}) =>
    (await agent.search.find({ query, ...filter })).hits.map(({ id, governs }) => [id, governs]);

  expect(await hits('src/pool.js:12')).toEqual([
    ['p-2', 'built src/pool.js:11-17'],
    ['d-1', 'named src/pool.js'],
  ]);
  expect(await hits('pool.js', { voices: ['person'] })).toEqual([['p-2', 'built src/pool.js']]);
});

test('a redacted path no longer governs, and importing again does not bring it back', async () => {
  const ledger = await testLedger();
  const { person, project, store } = ledger;
  const adr = '# Bill monthly\n\nStatus: accepted\n\n## Decision\n\nIn src/acme-corp.js.\n';
  writeFiles(project.root, { 'src/acme-corp.js': '', 'adr/0001-bill.md': adr });
  const importing = () => person.adr.import({ path: path.join(project.root, 'adr') });
  await importing();
  expect(await labels(ledger, 'src')).toEqual(['d-1']);

  await person.redactions.redact({ what: { text: 'acme-corp' } });
  await importing();
  expect(await labels(ledger, 'src')).toEqual([]);
  expect(JSON.stringify(await store.read((db) => db.text.findMany()))).not.toContain('acme-corp');
});

test('an ADR with no status governs, and testimony comes last however near it is', async () => {
  const ledger = await testLedger();
  const { person, agent, project } = ledger;
  writeFiles(project.root, {
    'adr/0001-a.md': '# Send once\n\n## Decision\n\nIn src/worker.js.\n',
  });
  await person.adr.import({ path: path.join(project.root, 'adr') });
  await person.records.commit({ text: 'No globals in src/' });
  await agent.records.commit({ text: 'Anything goes in src/worker.js' });

  expect(await agent.records.get({ id: 'd-1' })).toMatchObject({ status: 'unknown' });
  expect(await labels(ledger, 'src/worker.js')).toEqual(['d-1', 'd-2', 'd-3']);
});

test('taking out an added file takes it out of an added folder too', async () => {
  const ledger = await testLedger();
  const { id } = await ledger.person.records.commit({ text: 'No globals' });
  await ledger.person.code.govern({ id, add: ['src', 'src/a.js'] });
  await ledger.person.code.govern({ id, remove: ['src/a.js'] });

  expect(await labels(ledger, 'src/a.js')).toEqual([]);
  expect(await labels(ledger, 'src/b.js')).toEqual(['d-1']);
});

test('what was built stays with its alternative when the problem is approved again', async () => {
  const ledger = await builtDecision();
  const { person, problemId, store } = ledger;
  const { alternatives } = await person.problems.get({ problemId });

  await person.decisions.reopen({ problemId });
  await decide(person, problemId, 'Do without a pool');
  await store.rebuild();
  expect(await labels(ledger, 'src/pool.js')).toEqual([]);

  await person.decisions.reopen({ problemId });
  await person.decisions.select({
    problemId,
    alternativeId: alternatives[0].id,
    rationale: 'Yes.',
  });
  await approveShown(person, problemId);
  expect(await labels(ledger, 'src/pool.js')).toEqual(['#2']);
});

test('a successor inherits files but not lines, less what was taken out on the way', async () => {
  const ledger = await builtDecision({ 'src/a.js': 'one();\n' });
  const { person, project, commit } = ledger;
  commit({ 'src/pool.js': POOL, 'src/watch.js': WATCH });
  await person.records.supersede({ id: 'p-2', text: 'Release it after all.' });
  expect(await found(ledger, { path: 'src/watch.js', line: 2 })).toMatchObject([
    { ground: 'inherited', lines: null },
  ]);

  await person.code.govern({ id: 'd-1', remove: ['src/a.js'] });
  await person.records.supersede({ id: 'd-1', text: 'Or not.' });
  expect(await labels(ledger, 'src/pool.js')).toEqual(['d-2']);
  expect(await labels(ledger, 'src/a.js')).toEqual([]);
  expect((await person.code.paths({ id: 'd-2' })).governed).toMatchObject([
    { path: 'src/pool.js', note: 'inherited' },
  ]);
  rmSync(path.join(project.root, 'src/watch.js'));
  expect((await person.drift.check()).drifted).toEqual([]);

  await person.code.govern({ id: 'd-2', remove: ['src'] });
  expect(await labels(ledger, 'src/pool.js')).toEqual([]);
});

test('an agent cannot widen the person’s decision through testimony that it superseded', async () => {
  const { person, agent } = await testLedger();
  const { id } = await agent.records.commit({ text: 'Anything goes.' });
  await person.records.supersede({ id, text: 'No globals.' });
  await expect(agent.code.govern({ id, add: ['src'] })).rejects.toThrow('the person');
});

test('a folder or a glob follows the folder’s new name, but not one file that left it', async () => {
  const ledger = await builtDecision();
  const { person, project, commit } = ledger;
  commit({ 'functions/a.js': 'one();\n', 'functions/b.js': 'two();\n', 'functions/c.js': '3;\n' });
  for (const pattern of ['functions', 'functions/*.js']) {
    const { id } = await person.records.commit({ text: pattern.toUpperCase() });
    await person.code.govern({ id, add: [pattern] });
  }
  git(project, 'mv', 'functions/c.js', 'src/c.js');
  commit();
  expect(await labels(ledger, 'src/new.js')).toEqual([]);

  git(project, 'mv', 'functions', 'fn');
  expect(await quickly(ledger, 'fn/new.js')).toBe(2);
  commit();
  git(project, 'mv', 'fn', 'src/f');
  expect(await labels(ledger, 'src/f/new.md')).toEqual(['d-1']);
  expect(await labels(ledger, 'src/new.js')).toEqual([]);
  expect((await person.code.paths({ id: 'd-1' })).governed).toMatchObject([
    { path: 'src/f', isGone: false },
  ]);
});
