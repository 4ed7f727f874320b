import { mkdirSync, readFileSync, renameSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listBackups } from '@/server/backups/catalogue';
import { restoreBackup } from '@/server/backups/replace';
import { takeBackup } from '@/server/backups/take';
import { layerFileOf } from '@/server/config/layer-file';
import { updateLayer } from '@/server/config/layers';
import { addNote } from '@/server/problems/notes';
import { createProblem } from '@/server/problems/tree';
import { Database } from '@/server/store/sqlite/database';
import { tempProject, writeFiles } from '@/server/testing/folders';
import { analysedProblem, approveShown, testLedger } from '@/server/testing/ledger';
import { samplePoint } from '@/server/testing/samples';
import { asShown, BUILDS, readyToSend, sendAndWait } from '@/server/testing/sending';
import { queryFile } from '@/server/testing/tables';
import { filesHolding } from '@/server/testing/traces';
import { exported, importText, transfer } from '@/server/testing/transfer';
import { verifyLedger } from '@/server/verify/verify';
import { applyChanges } from './apply';
import { latestRedaction } from './latest';
import { planRedaction } from './plan';

const WORD = 'Zq7hunter2xv';
const SECRET = `pass "${WORD}" 夜鷹`;
const BY_PERSON = { actor: 'user', authority: 'person', channel: 'cli' } as const;

const fixture = (name) => path.join(import.meta.dirname, '../transfer/fixtures', name);
const redactText = ({ person }, text, reason) =>
  person.redactions.redact({ what: { text }, reason });
const expectSound = async (ledger) => expect((await verifyLedger(ledger)).fault).toBeNull();

function renameIfThere(from, to) {
  try {
    renameSync(from, to);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}

async function formatOneLedger() {
  const project = tempProject();
  mkdirSync(project.ledgerFolder);
  new Database(project.ledgerFile)
    .exec(readFileSync(fixture('format-1/ledger.sql'), 'utf8'))
    .close();
  return testLedger({ secondary_names: ['gemini', 'grok'] }, project);
}

test('a secret leaves every byte of the ledger, its index, its run output and its backups', async () => {
  const ledger = await readyToSend(
    [{ ...BUILDS, writeFiles: { '.env.example': SECRET }, answer: `I used ${SECRET}.` }],
    { secondary_names: ['gemini'] },
  );
  const { person, project } = ledger;

  const points = [samplePoint('K1', 'Keys', `Rotate ${SECRET} now.`)];
  const problemId = await analysedProblem(person, { points });
  await person.problems.addNote({ problemId, body: `${'long '.repeat(3000)}${SECRET}` });
  await person.reviews.copyHandoff({ problemId, reviewer: 'gemini' });
  await person.reviews.addReply({
    problemId,
    reviewer: 'gemini',
    body: `[K1] DISAGREE: ${SECRET}`,
  });
  await person.records.commit({ text: `Keep ${SECRET} out`, constraints: [SECRET] });
  await person.logs.create({ slug: 'keys', scope: SECRET });
  await person.logs.note({ log: 'keys', message: 'Seen', key: WORD });
  await sendAndWait(person, ledger.problemId);
  await ledger.store.writeLocal((db) =>
    db.queuePause.create({ data: { runUid: 'r', since: '', reason: SECRET } }),
  );
  const backup = await takeBackup(project, 'manual');
  expect(filesHolding(project, WORD)).toContain(path.basename(backup.file));

  const before = await ledger.store.head();
  const preview = await person.redactions.preview({ what: { text: SECRET } });
  expect(await ledger.store.head()).toBe(before);

  const report = await redactText(ledger, SECRET, `It was ${SECRET}`);
  expect(report).toEqual(preview);
  expect(report).toMatchObject({
    scrubbedCopies: [backup.file],
    savedFiles: 1,
    checkpointFiles: 0,
    otherFiles: [],
  });
  expect(report.texts.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['output', 'analysis', 'handoff', 'receipt', 'diff', 'constraints']),
  );
  expect(JSON.stringify(report)).not.toContain(WORD);
  await redactText(ledger, WORD);

  for (const trace of [WORD, '鷹']) expect(filesHolding(project, trace)).toEqual([]);
  expect((await person.problems.get({ problemId })).board[0].disagreements).toHaveLength(1);
  expect(await exported(ledger)).not.toContain(WORD);
  await expectSound(ledger);

  await ledger.close();
  await restoreBackup(project, backup.file);
  await expectSound(await testLedger({}, project));
});

test('old, replaced, damaged and unfinished copies lose it too, and a second run finishes a first', async () => {
  const ledger = await formatOneLedger();
  const { project } = ledger;
  const text = 'poll every second';

  const [{ file: oldFormat }] = listBackups(project);
  const bytes = readFileSync(oldFormat);
  await redactText(ledger, text);
  expect(filesHolding(project, text)).toEqual([]);

  // As after a crash between the ledger and its copies.
  const head = await ledger.store.head();
  writeFiles(project.trustFolder, {
    'replaced/1/ledger.sqlite': bytes,
    'replaced/2/ledger.sqlite': Buffer.concat([Buffer.alloc(100), bytes.subarray(100)]),
    'backups/a.sqlite.redacting-x/draft.sqlite': bytes,
    'notes.txt': text,
  });
  utimesSync(path.join(project.trustFolder, 'backups/a.sqlite.redacting-x/draft.sqlite'), 0, 0);

  const report = await redactText(ledger, text);
  expect(report).toMatchObject({
    texts: [],
    scrubbedCopies: [expect.stringContaining('replaced/1')],
  });
  expect(report.removedCopies).toHaveLength(2);
  expect(report.otherFiles).toEqual([path.join(project.trustFolder, 'notes.txt')]);
  expect(filesHolding(project, text)).toEqual(['notes.txt']);
  expect(await ledger.store.head()).toBe(head);

  await ledger.close();
  await restoreBackup(project, oldFormat);
  await expectSound(await testLedger({}, project));
});

test('a backup that was begun before, and takes its name meanwhile, loses it too', async () => {
  const ledger = await testLedger();
  await ledger.person.problems.create({ title: 'Keys', context: SECRET });
  const { file } = await takeBackup(ledger.project, 'change');
  utimesSync(file, 0, 0);

  // Its name changes under every listing, until the redaction has ended or has waited long for it.
  let [name, hasEnded] = [file, false];
  const redaction = redactText(ledger, SECRET).finally(() => (hasEnded = true));
  for (let [turn, waited] = [0, 0]; waited < 500 && !hasEnded; turn++) {
    renameIfThere(name, (name = `${file}.${turn}.unchecked`));
    if (await latestRedaction(ledger.project)) waited++;
  }
  renameIfThere(name, file);
  await redaction;

  expect(filesHolding(ledger.project, WORD)).toEqual([]);
});

test('each of several backups loses it, and keeps its time and its mode', async () => {
  const ledger = await testLedger();
  const { person, project } = ledger;
  await person.problems.addNote({ problemId: await analysedProblem(person), body: WORD });
  const files = [];
  while (files.length < 3) files.push((await takeBackup(project, 'manual')).file);
  for (const file of files) utimesSync(file, 1000, 1000);

  expect((await redactText(ledger, WORD)).scrubbedCopies).toEqual(expect.arrayContaining(files));
  expect(filesHolding(project, WORD)).toEqual([]);
  for (const file of files) {
    expect(statSync(file)).toMatchObject({ mtimeMs: 1e6, mode: 0o100600 });
    expect(queryFile(file, 'PRAGMA journal_mode')).toEqual([{ journal_mode: 'delete' }]);
  }
});

test('a text goes whole by its event’s id, from backups too, and its quotations are counted', async () => {
  const ledger = await testLedger({ secondary_names: ['gemini'] });
  const { person, project, store } = ledger;
  const problemId = await analysedProblem(person);
  await person.problems.addNote({ problemId, body: `${WORD} is ill` });
  await takeBackup(project, 'manual');
  await person.primary.copyPrompt({ problemId, stage: 'analyse' });

  const [{ id }] = queryFile(store.file, "SELECT id FROM Event WHERE type = 'note.added'");
  await expect(
    person.redactions.redact({ what: { eventId: id, names: ['title'] } }),
  ).rejects.toThrow('are: body');
  const report = await person.redactions.redact({ what: { eventId: id.slice(0, 12) } });

  expect(report).toMatchObject({
    texts: [{ name: 'body', subject: 'problem #1' }],
    quotedElsewhere: 1,
  });
  expect((await person.problems.get({ problemId })).notes).toMatchObject([{ body: '[redacted]' }]);
  expect((await person.audit.list({ problemId })).rows[0]).toMatchObject({
    reason: `Redacted the text “body” of event ${id.slice(0, 12)}`,
  });
  expect(filesHolding(project, WORD)).toEqual(['ledger.sqlite']);
  await expectSound(ledger);
});

test('a whole reply goes with the words that were placed from it', async () => {
  const ledger = await testLedger({ secondary_names: ['gemini'] });
  const { person, project, store } = ledger;
  const problemId = await analysedProblem(person);
  const body = `${WORD} sits in the config.`;
  const { replyId } = await person.reviews.addReply({ problemId, reviewer: 'gemini', body });
  await person.reviews.place({ replyId, selection: { line: 1 }, as: 'concern' });

  const [{ id }] = queryFile(store.file, "SELECT id FROM Event WHERE type = 'reply.added'");
  await person.redactions.redact({ what: { eventId: id } });

  expect(filesHolding(project, WORD)).toEqual([]);
  await expectSound(ledger);
});

test('the journals of settings lose it too, and the settings that hold it are named', async () => {
  const ledger = await testLedger();
  const { person, project } = ledger;
  await updateLayer(layerFileOf(project, 'global'), () => ({ secondary_names: [WORD] }));
  await updateLayer(layerFileOf(project, 'project'), () => ({ primary_name: WORD }));
  await updateLayer(layerFileOf(project, 'project'), () => ({ primary_name: 'other' }));
  const before = (await person.audit.list({})).rows;

  const preview = await person.redactions.preview({ what: { text: WORD } });
  expect(preview).toMatchObject({ localValues: 3, otherFiles: [project.globalConfigFile] });
  expect(await redactText(ledger, WORD)).toEqual(preview);

  const { rows } = await person.audit.list({});
  expect(JSON.stringify(rows)).toBe(JSON.stringify(before).replaceAll(WORD, '[redacted]'));
  expect(filesHolding(project, WORD)).toEqual([]);
});

test.each([
  ['a text', 'body'],
  ['a masked copy', 'masked'],
])('%s that was edited is not made to verify by a redaction', async (_, name) => {
  const ledger = await testLedger();
  const { problemId } = await ledger.person.problems.create({ title: 'Keys' });
  await ledger.person.problems.addNote({ problemId, body: `Old news: ${WORD}` });
  if (name === 'masked') await redactText(ledger, 'Old news');

  const forged = `Forged: ${WORD}`;
  await ledger.store.writeLocal((db) =>
    db.text.updateMany({ where: { name: { in: ['body', name] } }, data: { body: forged } }),
  );

  await expect(redactText(ledger, WORD)).rejects.toThrow('was edited outside the ledger');
  expect((await verifyLedger(ledger)).fault).toMatchObject({ kind: 'log' });
});

test('a ledger with more redacted texts than one query can name takes another', async () => {
  const ledger = await testLedger();
  await ledger.store.write(BY_PERSON, async (tx) => {
    const { problemId } = await createProblem(tx, { title: 'Many notes', context: '' });
    for (let count = 0; count < 500; count += 1) await addNote(tx, { problemId, body: WORD });
  });

  expect((await redactText(ledger, WORD)).texts).toHaveLength(500);
  expect((await redactText(ledger, 'Many')).texts).toHaveLength(1);
});

test('with every text of a full debate removed, each view and export still works', async () => {
  const ledger = await formatOneLedger();
  const { person, store } = ledger;
  await person.records.commit({
    text: 'Use one queue',
    constraints: ['No broker'],
    evidence: ['x'],
  });
  await person.logs.create({ slug: 'work', scope: 'The outbox', fields: { status: ['open'] } });
  await person.logs.set({
    log: 'work',
    key: 'a',
    values: { status: 'open' },
    evidence: ['file:a'],
  });

  for (const text of ['title', 'verified', 'AGREE', '"']) await redactText(ledger, text);
  await store.write(BY_PERSON, async (tx) => {
    const texts = await tx.db.text.findMany({ where: { name: { not: 'masked' } } });
    const targets = texts.map(({ eventId, name }) => ({ eventId, name, whole: true }));
    await applyChanges(tx, (await planRedaction(tx.db, { phrases: [], targets })).changes, '');
  });

  for (const problemId of [1, 2, 3]) {
    expect(await person.problems.get({ problemId })).toMatchObject({ title: '[redacted]' });
    await person.problems.activity({ problemId });
    await person.charts.inspect({ problemId });
    await person.sending.list({ problemId });
    await person.compat.detail({ problemId });
    await person.compat.status({ problemId });
    await person.compat.cost({ problemId });
  }
  expect((await person.problems.get({ problemId: 2 })).board).toMatchObject([
    { key: 'K1', status: 'disputed' },
    { key: 'K2', status: 'decided' },
    { key: 'N1' },
  ]);
  await person.reviews.peekHandoff({ problemId: 2, reviewer: 'gemini' });
  await person.primary.copyPrompt({ problemId: 2, stage: 'finalise' });
  await person.decisions.previewApproval({ problemId: 1 });
  await person.sending.diff({ sendingId: 1 });
  await person.jobs.list({});
  await person.audit.list({});
  await person.bundles.create({ problemId: 2 });
  for (const { id } of (await person.records.list()).records) await person.records.get({ id });
  for (const { slug } of (await person.logs.list()).logs) {
    await person.logs.show({ log: slug });
    await person.logs.tail({ log: slug });
  }
  await expectSound(ledger);

  for (const format of ['log', 'dlg'] as const) {
    const copy = await testLedger();
    expect(await exported(ledger, format)).not.toMatch(/outbox/i);
    expect((await transfer(ledger, copy, format)).added.length).toBeGreaterThanOrEqual(3);
    await expectSound(copy);
  }
});

test('a redacted brief is not sent under its old approval', async () => {
  const ledger = await readyToSend([BUILDS]);
  const { person, problemId } = ledger;
  const shown = await asShown(person, problemId);

  expect(await redactText(ledger, 'survives a restart')).toMatchObject({
    staleApprovals: [problemId],
  });
  expect(await person.problems.get({ problemId })).toMatchObject({
    state: 'staleApproval',
    nextStep: 'approve',
  });
  await expect(person.sending.send(shown)).rejects.toThrow('cannot be sent');

  await approveShown(person, problemId);
  await sendAndWait(person, problemId);
  expect(ledger.primary.prompts()).toEqual([expect.stringContaining('It [redacted].')]);

  await redactText(ledger, 'with the order');
  await expect(asShown(person, problemId)).rejects.toThrow('redacted after it was approved');
});

test('it is refused while a job runs, and says where an identifier keeps the text', async () => {
  const ledger = await readyToSend([{ hang: true }], { secondary_names: ['roe'] });
  const { person, problemId } = ledger;
  await person.reviews.addReply({
    problemId: await analysedProblem(person),
    reviewer: 'roe',
    body: 'I am roe',
  });

  const job = await person.sending.send(await asShown(person, problemId));
  await expect(redactText(ledger, 'roe')).rejects.toThrow('could write the text back');
  await person.jobs.cancel(job);
  await person.jobs.wait(job);

  expect((await redactText(ledger, 'roe')).inIdentifiers).toBeGreaterThan(0);
  await expect(redactText(ledger, ' \n')).rejects.toThrow('no text to redact');
});

test('an edited ADR is imported again without what was redacted from it', async () => {
  const ledger = await testLedger();
  const importAs = (status) => {
    const adr = `# 1. Use a vault\n\n## Status\n\n${status}\n\n## Decision\n\nKeep ${WORD} in it.\n`;
    writeFiles(ledger.project.root, { 'adr/0001-use-a-vault.md': adr });
    return ledger.person.adr.import({ path: path.join(ledger.project.root, 'adr') });
  };

  await importAs('Proposed');
  await redactText(ledger, WORD);
  await importAs('Proposed');
  await importAs('Accepted');

  expect((await ledger.person.records.list()).records).toMatchObject([{ status: 'active' }]);
  expect(filesHolding(ledger.project, WORD)).toEqual([]);
});

test('importing the Go program’s file again brings nothing back', async () => {
  const ledger = await testLedger();
  await analysedProblem(ledger.person);
  const files = [readFileSync(fixture('dlg-export.json')), await exported(ledger, 'dlg')];
  const { added } = await importText(ledger, files[0]);

  const titles = [added[0].title, 'Order emails go out twice'];
  for (const title of titles) await redactText(ledger, title);
  for (const file of files)
    expect(await importText(ledger, file)).toMatchObject({ eventsAdded: 0 });
  for (const title of titles) expect(await exported(ledger)).not.toContain(title);
});
