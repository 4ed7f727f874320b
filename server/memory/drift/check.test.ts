import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { BUILT_POOL, builtDecision, POOL, WATCH } from '@/server/testing/governed';
import { analysedProblem, approveShown, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { WORKER_SOURCE } from '@/server/testing/samples';
import { writeSettings } from '@/server/testing/settings';
import {
  BUILDS,
  FIXED_WORKER,
  git,
  readyToSend,
  revertAndWait,
  sendAndWait,
} from '@/server/testing/sending';
import { checkDrift } from './check';

const SEND = 'await mailer.send(order);';
const MARK = 'await markDone(order.id);';

/** A decision that rests on one verified quote, and on one that was never in the code. */
async function decided(settings: object = {}) {
  const ledger = await testLedger(settings);
  const { person, agent, project } = ledger;
  const problemId = await analysedProblem(person);
  await agent.problems.addEvidence({ problemId, quote: 'invented()', source: 'src/worker.js' });
  const analysisId = (await person.problems.get({ problemId })).analysis.id;
  await person.decisions.acceptAnalysis({ problemId, analysisId, rationale: 'It is simple.' });
  await approveShown(person, problemId);

  return {
    ...ledger,
    problemId,
    edit: (source: string) => writeFiles(project.root, { 'src/worker.js': source }),
    lost: async () =>
      (await agent.drift.check()).drifted.flatMap(({ quotes }) => quotes.map(({ quote }) => quote)),
  };
}

test('a quote that moved has not left, and one that changed or lost its file has', async () => {
  const { agent, project, edit, lost } = await decided();

  edit(`// Orders\r\n\r\n${WORKER_SOURCE.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`);
  expect(await agent.drift.check()).toMatchObject({ drifted: [], decisions: 1, quotes: 1 });

  edit(WORKER_SOURCE.replace('mailer.send', 'mailer.sendOnce'));
  expect(await lost()).toEqual([SEND]);

  edit('\0');
  expect(await agent.drift.check()).toMatchObject({ drifted: [], unchecked: ['src/worker.js'] });

  rmSync(path.join(project.root, 'src'), { recursive: true });
  expect((await agent.drift.check()).drifted).toMatchObject([
    { problemId: 1, quotes: [{ path: 'src/worker.js', line: 2, fileIsGone: true }] },
  ]);
});

test('only a decision that stands can drift', async () => {
  const { person, problemId, edit, lost } = await decided();
  edit('');

  await person.problems.delete({ problemId });
  expect(await lost()).toEqual([]);
  await person.problems.restore({ problemId });
  expect(await lost()).toEqual([SEND]);
  await person.records.supersede({ id: `p-${problemId}`, text: 'Send no emails.' });
  expect(await lost()).toEqual([]);
});

test('evidence that an agent adds after the approval cannot make it drift', async () => {
  const { agent, problemId, edit, lost } = await decided();
  await agent.problems.addEvidence({ problemId, quote: MARK, source: 'src/worker.js:3' });

  edit('');
  expect(await lost()).toEqual([SEND]);
});

test('accepting covers the quotes that were shown, and survives a rebuild', async () => {
  const { person, store, problemId, edit, lost } = await decided();
  await person.problems.addEvidence({ problemId, quote: MARK, source: 'src/worker.js:3' });

  edit(WORKER_SOURCE.replace(SEND, ''));
  const keys = (await person.drift.check()).drifted[0].quotes.map(({ key }) => key);
  edit('');
  expect(await person.drift.accept({ problemId, keys, note: 'Renamed.' })).toEqual({ accepted: 1 });

  await store.rebuild();
  expect(await lost()).toEqual([MARK]);
  expect(await person.problems.get({ problemId })).toMatchObject({ state: 'approved' });
  await expect(person.drift.accept({ problemId, keys })).rejects.toThrow('no such drift');
});

test('what its own implementation removed is no drift, unless that was reverted', async () => {
  const { person, problemId, edit, lost } = await decided(scriptedTeam([BUILDS]).settings);

  await sendAndWait(person, problemId);
  expect(await person.drift.check()).toMatchObject({ drifted: [], removedByImplementation: 1 });

  const [{ id: sendingId }] = await person.sending.list({ problemId });
  await revertAndWait(person, { sendingId });
  edit(FIXED_WORKER);
  expect(await lost()).toEqual([SEND]);
});

test('a quote has not left for a renamed variable or file, and a like line is not it', async () => {
  const { project, edit, lost } = await decided();
  edit(WORKER_SOURCE.replace(SEND, `${SEND}\n  await mailer.send(receipt);`));
  git(project, 'init');
  git(project, 'add', 'src');
  vi.stubEnv('GIT_COMMITTER_DATE', new Date(Date.now() - 60_000).toISOString());
  git(project, 'commit', '-m', 'Before the decision');
  vi.unstubAllEnvs();

  edit(WORKER_SOURCE.replace(SEND, 'await mailer.send(receipt);'));
  expect(await lost()).toEqual([SEND]);
  edit(WORKER_SOURCE.replaceAll(/\border\b/g, 'purchase'));
  expect(await lost()).toEqual([]);
  git(project, 'checkout', 'src');
  git(project, 'mv', 'src/worker.js', 'src/orders.js');
  expect(await lost()).toEqual([]);
});

const TESTS = Array.from({ length: 30 }, (_, n) => `expect(watched(${n})).toBe(${n});\n`).join('');

test('built work drifts when it is deleted or rewritten, and not when it is tidied', async () => {
  const { agent, person, project, problemId, commit } = await builtDecision({
    'src/pool.test.js': TESTS,
  });
  const after = async (files) => {
    writeFiles(project.root, files);
    return (await agent.drift.check()).drifted.flatMap(({ work }) => work);
  };
  const tidied = BUILT_POOL.replaceAll(/\bslot\b(?! is)/g, 'lease')
    .replaceAll('timer', 'handle')
    .replaceAll('elapsed', 'heldMs')
    .replaceAll("'", '"')
    .replaceAll(', ', ',\n');

  expect(await after({ 'src/pool.js': tidied })).toEqual([]);
  expect(await after({ 'src/pool.js': BUILT_POOL.replace('30_000', '60_000') })).toEqual([]);
  expect(await after({ 'src/pool.js': POOL, 'PLAN.md': WATCH })).toMatchObject([
    { path: 'src/pool.js', lines: 6, lostLines: 6, fileIsGone: false },
  ]);
  expect(await after({ 'src/pool.js': POOL + WATCH.replaceAll(/^/gm, '// ') })).toHaveLength(1);
  const forced =
    'export function watchSlot(slot) {\n  setTimeout(() => slot.release(), 30_000);\n}';
  expect(await after({ 'src/pool.js': POOL + forced })).toHaveLength(1);

  commit({ 'src/pool.js': BUILT_POOL, 'src/watch.js': WATCH });
  commit({ 'src/pool.js': POOL });
  expect(await after({})).toEqual([]);

  const [{ key }] = await after({ 'src/watch.js': '' });
  await person.drift.accept({ problemId, keys: [key] });
  expect(await agent.drift.check()).toMatchObject({ drifted: [], accepted: 1 });
});

test('once something is built, an old quote that goes is shown as gone but is no drift', async () => {
  const builds = { writeFiles: { 'src/watch.js': WATCH }, answer: 'Done.' };
  const { person, problemId, edit } = await decided(scriptedTeam([builds]).settings);
  await sendAndWait(person, problemId);

  edit('');
  expect(await person.drift.ofProblem({ problemId })).toMatchObject({
    drifted: null,
    gone: [{ quote: SEND, byImplementation: false }],
  });
});

test('work that only took code out drifts when that is back', async () => {
  const removes = { writeFiles: { 'src/worker.js': WORKER_SOURCE.replace(`  ${SEND}\n`, '') } };
  const { person, project, problemId } = await readyToSend([{ ...removes, answer: 'Done.' }]);
  await sendAndWait(person, problemId);
  expect((await person.drift.check()).drifted).toEqual([]);

  git(project, 'checkout', 'src');
  expect((await person.drift.check()).drifted).toMatchObject([
    { work: [{ detail: 'the line that it removed is back' }] },
  ]);
});

test.for([{}, { workdir: '.' }])('a linked worktree is checked itself, with %j', async (more) => {
  const { project, store, settings } = await builtDecision();
  writeSettings(project, 'project', { ...settings, ...more });
  const tree = path.join(tempFolder(), 'linked');
  git(project, 'worktree', 'add', tree);
  writeFiles(tree, { 'src/pool.js': POOL });

  expect((await checkDrift({ project: { ...project, tree }, store })).drifted).toHaveLength(1);
  expect((await checkDrift({ project, store })).drifted).toEqual([]);
});

test('a fix that rewrites the work, and the evidence against it, is no drift', async () => {
  const { person, primary, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  await person.problems.addEvidence({ problemId, quote: FIXED_WORKER, source: 'src/worker.js' });
  const [{ id: sendingId }] = await person.sending.list({ problemId });
  await person.sending.comment({ sendingId, path: 'src/worker.js', line: 1, body: 'Too simple.' });

  primary.setRules([{ writeFiles: { 'src/worker.js': WATCH }, answer: 'Fixed.' }]);
  const input = { sendingId, items: ['C1'] };
  const { digest } = await person.sending.previewAddendum(input);
  await person.jobs.wait(await person.sending.fix({ ...input, digest }));

  expect(await person.drift.check()).toMatchObject({ drifted: [], removedByImplementation: 1 });
});

test('a second approval’s quotes give way to its own work, whatever the clock says', async () => {
  const { person, primary, project, problemId } = await readyToSend([BUILDS]);
  await sendAndWait(person, problemId);
  const { alternatives } = await person.problems.get({ problemId });
  await person.decisions.reopen({ problemId });
  for (const [source, quote] of Object.entries(BUILDS.writeFiles))
    await person.problems.addEvidence({ problemId, quote, source });
  await person.decisions.select({
    problemId,
    alternativeId: alternatives[0].id,
    rationale: 'Yes.',
  });
  vi.setSystemTime(Date.now() + 3_600_000);
  await approveShown(person, problemId).finally(() => vi.useRealTimers());

  primary.setRules([{ writeFiles: { 'src/worker.js': WATCH }, answer: 'Done.' }]);
  await sendAndWait(person, problemId);
  writeFiles(project.root, { 'src/outbox.js': '' });
  expect(await person.drift.check()).toMatchObject({ drifted: [], removedByImplementation: 1 });
});

test('accepting some lines of a file leaves the others watched', async () => {
  const { person, project, problemId } = await builtDecision();
  const after = async (text) => {
    writeFiles(project.root, { 'src/pool.js': POOL + text });
    return (await person.drift.check()).drifted.flatMap(({ work }) => work);
  };
  const rest = WATCH.split('\n').slice(0, 2).join('\n');

  const [{ key }] = await after(rest);
  await after('');
  await expect(person.drift.accept({ problemId, keys: [key] })).rejects.toThrow('no such drift');
  await after(rest);
  await person.drift.accept({ problemId, keys: [key] });
  expect(await after(rest)).toEqual([]);
  expect(await after('')).toMatchObject([{ lines: 2, lostLines: 2 }]);
});

test('a file that is added again inside a folder that was taken out is watched', async () => {
  const { person, project } = await builtDecision();
  writeFiles(project.root, { 'src/pool.js': POOL });

  await person.code.govern({ id: 'p-2', remove: ['src'] });
  expect((await person.drift.check()).drifted).toEqual([]);
  await person.code.govern({ id: 'p-2', add: ['src/pool.js'] });
  expect((await person.drift.check()).drifted).toHaveLength(1);
});

test.for([false, true])('a removed line is known by its place; has a twin: %s', async (hasTwin) => {
  const twin = hasTwin ? `${SEND}\n` : '';
  const [before, after] = [`${SEND}\n${POOL}${twin}`, POOL + twin];
  const removes = { writeFiles: { 'src/pool.js': after }, answer: 'Done.' };
  const { person, project, problemId } = await readyToSend([removes]);
  const checked = (text) => {
    writeFiles(project.root, { 'src/pool.js': text });
    return person.drift.check();
  };
  await checked(after);
  git(project, 'add', 'src');
  vi.stubEnv('GIT_COMMITTER_DATE', new Date(Date.now() - 60_000).toISOString());
  git(project, 'commit', '-m', 'Without the line');
  vi.unstubAllEnvs();
  await checked(before);
  await sendAndWait(person, problemId);

  const unchecked = hasTwin ? ['src/pool.js'] : [];
  expect(await checked(after)).toMatchObject({ drifted: [], unchecked });
  expect((await checked(before)).drifted).toHaveLength(1);
  rmSync(path.join(project.root, '.git'), { recursive: true });
  expect((await checked(before)).drifted).toHaveLength(1);
});
