import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { saveAsBranch } from '@/server/checkpoints/branch';
import { storeOf } from '@/server/checkpoints/storage/layout';
import { factsOf } from '@/server/sending/local-facts';
import { sha256 } from '@/server/store/hashes';
import { writeFiles } from '@/server/testing/folders';
import { asShown, readIn, readyToSend, revertAndWait, sendAndWait } from '@/server/testing/sending';
import { filesHolding } from '@/server/testing/traces';

const SECRET = 'Zq7hunter2xv';
const config = (port) => `key = ${SECRET}\none\ntwo\nthree\nport = ${port}\n`;
const redact = ({ person }) => person.redactions.redact({ what: { text: SECRET } });
const holdingIn = (project) => [
  ...filesHolding(project, SECRET),
  ...filesHolding({ ...project, trustFolder: project.copiesFolder }, SECRET),
];

test('checkpoints, kept files and the private copy lose it, and the work can still be reverted', async () => {
  const written = {
    'app.conf': config(2),
    'build/out.txt': `Built with ${SECRET}`,
    'keys.bin': 'new',
  };
  const bench = await readyToSend([{ writeFiles: written, answer: 'Done.' }]);
  const { person, project } = bench;
  writeFiles(project.root, {
    '.gitignore': 'build\n',
    'app.conf': config(1),
    'keys.bin': `\0${SECRET}`,
  });
  await sendAndWait(person, bench.problemId);
  expect(holdingIn(project)).toEqual(expect.arrayContaining(['out.txt', 'app.conf']));

  const report = await redact(bench);
  expect(report).toMatchObject({ savedFiles: 4, checkpointFiles: 0 });
  expect(report.privateCopies.map(existsSync)).toEqual([false]);
  expect(holdingIn(project)).toEqual([]);
  expect(readIn(project, 'app.conf')).toBe(config(2));

  const { steps } = await person.sending.previewRevert({ sendingId: 1 });
  expect(steps).toContainEqual(
    expect.objectContaining({ path: 'keys.bin', reason: expect.stringContaining('redacted') }),
  );
  await revertAndWait(person, { sendingId: 1, goOn: true });
  expect(readIn(project, 'app.conf')).toBe(config(1));
  expect(readIn(project, 'keys.bin')).toBe('new');
});

test('it is refused while a checkpoint that holds it waits for its diff', async () => {
  const bench = await readyToSend([]);
  const { person, project } = bench;
  writeFiles(project.root, { 'app.conf': config(1) });
  const { sendingId } = await person.sending.copyBrief(await asShown(person, bench.problemId));
  await expect(redact(bench)).rejects.toThrow('still open');

  await person.jobs.wait(await person.sending.markSent({ sendingId }));
  await redact(bench);
  expect(holdingIn(project)).toEqual([]);
});

test('a text that goes whole takes no line out of a checkpoint', async () => {
  const bench = await readyToSend([{ writeFiles: { 'app.conf': config(1) }, answer: 'Done.' }]);
  const { person, problemId } = bench;
  await sendAndWait(person, problemId);
  await person.problems.addNote({ problemId, body: `key = ${SECRET}` });
  const [{ id: eventId }] = await person.problems.activity({ problemId });

  expect(await person.redactions.redact({ what: { eventId } })).toMatchObject({
    savedFiles: 0,
    privateCopies: [],
    checkpointFiles: 1,
  });
});

test('a revert that would write the mask names the file, and leaves it alone', async () => {
  const written = { 'app.conf': 'port = 2\n', 'other.txt': 'new', 'build/out.txt': SECRET };
  const bench = await readyToSend([{ writeFiles: written, answer: 'Done.' }]);
  const { person, project } = bench;
  writeFiles(project.root, { '.gitignore': 'build\n', 'app.conf': config(1), 'other.txt': 'old' });
  await sendAndWait(person, bench.problemId);
  await redact(bench);

  const { steps, needsConsent } = await person.sending.previewRevert({ sendingId: 1 });
  expect(needsConsent).toBe(true);
  expect(steps).toContainEqual(
    expect.objectContaining({ path: 'app.conf', reason: expect.stringContaining('[redacted]') }),
  );
  await revertAndWait(person, { sendingId: 1, goOn: true });
  expect(readIn(project, 'app.conf')).toBe('port = 2\n');
  expect(readIn(project, 'other.txt')).toBe('old');
  expect(filesHolding({ ...project, trustFolder: project.copiesFolder }, '[redacted]')).toContain(
    'out.txt.redacted',
  );
});

test('nor does undoing a revert write it, or a branch hold it', async () => {
  const bench = await readyToSend([{ writeFiles: { 'app.conf': config(1) }, answer: 'Done.' }]);
  const { person, project, store } = bench;
  await sendAndWait(person, bench.problemId);
  await revertAndWait(person, { sendingId: 1 });
  await redact(bench);

  const { steps } = await person.sending.previewRevert({ sendingId: 1, undo: true });
  expect(steps).toMatchObject([{ path: 'app.conf', action: 'conflict' }]);

  const { result } = await store.read(async (db) => factsOf(db, await db.sending.findFirst()));
  const move = { from: result.before, to: result.after };
  await expect(saveAsBranch(project, move, { branch: 'b', message: 'B' })).rejects.toThrow(
    'redacted from the saved copy of "app.conf"',
  );
});

test('a file that was saved as UTF-16 loses it too', async () => {
  const bench = await readyToSend([{ writeFiles: { 'new.txt': 'new' }, answer: 'Done.' }]);
  const content = Buffer.from(`\uFEFF${config(1)}`, 'utf16le');
  writeFileSync(path.join(bench.project.root, 'app.conf'), content);
  await sendAndWait(bench.person, bench.problemId);
  const blob = path.join(storeOf(bench.project).blobs, sha256(content));
  expect(existsSync(blob)).toBe(true);

  expect(await redact(bench)).toMatchObject({ savedFiles: 1 });
  expect(existsSync(blob)).toBe(false);
});

test('what an earlier folder at this path has left is named, and not changed', async () => {
  const bench = await readyToSend([]);
  const { name, root, ledgerFile, trustFolder } = bench.project;
  const location = JSON.stringify({ name, root, ledgerFile, mark: { inode: '1', born: '1' } });
  const left = `${trustFolder}-left`;
  writeFiles(left, { 'location.json': location, 'backups/old.sqlite': SECRET });

  expect(await redact(bench)).toMatchObject({ leftFolders: [left] });
  expect(existsSync(path.join(left, 'backups/old.sqlite'))).toBe(true);
});

test('the copy that a crashed reviewer was reading goes too', async () => {
  const bench = await readyToSend([]);
  const { person, project, problemId } = bench;
  await person.problems.addNote({ problemId, body: SECRET });
  writeFiles(project.copiesFolder, { 'reading.died/tree/app.conf': config(1) });

  await redact(bench);

  expect(holdingIn(project)).toEqual([]);
});
