import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { keepHead } from '@/server/backups/head-keeper';
import { headFileOf, readKeptHead } from '@/server/backups/kept-head';
import { restoreBackup, startAfresh } from '@/server/backups/replace';
import { addNote } from '@/server/problems/notes';
import { openProjectLedger } from '@/server/project-ledger';
import { copyLedgerFile } from '@/server/store/copy';
import { idOf, nextInChain } from '@/server/store/hashes';
import { scanLog } from '@/server/store/scan';
import { Database } from '@/server/store/sqlite/database';
import { analysedProblem, testLedger } from '@/server/testing/ledger';
import { allTables, queryFile } from '@/server/testing/tables';
import { keepResult } from './result';
import { LOCAL_TABLES } from './tables';
import { rebuildLedger, verifyLedger } from './verify';
import { describeVerification } from './wording';

/** Eight events, the last of them a problem of its own, with a head kept at the end. */
async function debatedLedger() {
  const ledger = await testLedger({ secondary_names: ['ada'] });
  const { person, project, store } = ledger;
  const problemId = await analysedProblem(person);
  await person.problems.addNote({ problemId, body: 'Only after a restart.' });
  await person.reviews.addReply({ problemId, reviewer: 'ada', body: '[K2] DISAGREE: too slow' });
  await person.problems.create({ title: 'Cache' });

  await keepHead(project, store)();
  return ledger;
}

function tamper({ project }, sql) {
  const db = new Database(project.ledgerFile);
  db.unsafeMode().exec(`PRAGMA foreign_keys = OFF; ${sql}`).close();
}

/** As someone who knows how the running hash is made would cover their tracks. */
function rechain(ledger) {
  let chain = '';
  const rows = queryFile(ledger.project.ledgerFile, 'SELECT seq, id FROM Event ORDER BY seq');
  for (const [index, { seq, id }] of rows.entries()) {
    chain = nextInChain(chain, id);
    tamper(ledger, `UPDATE Event SET seq = ${index + 1}, chain = '${chain}' WHERE seq = ${seq}`);
  }
  tamper(ledger, `UPDATE sqlite_sequence SET seq = ${rows.length} WHERE name = 'Event'`);
}

const without = (seq) => `
  DELETE FROM Text WHERE eventId = (SELECT id FROM Event WHERE seq = ${seq});
  DELETE FROM Event WHERE seq = ${seq}`;
const swapped = (a, b) => `
  UPDATE Event SET seq = 0 WHERE seq = ${a};
  UPDATE Event SET seq = ${a} WHERE seq = ${b};
  UPDATE Event SET seq = ${b} WHERE seq = 0`;
const NOTE = `eventId = (SELECT id FROM Event WHERE seq = 6)`;

test('a sound ledger verifies, unchanged, while another connection is writing', async () => {
  const ledger = await debatedLedger();
  const before = allTables(ledger.project.ledgerFile);

  const writer = new Database(ledger.project.ledgerFile);
  writer.exec('BEGIN IMMEDIATE; DELETE FROM Note');
  const result = await verifyLedger(ledger);
  writer.close();

  expect(result).toMatchObject({ ok: true, fault: null, head: { seq: 8, reason: 'first' } });
  expect(result.checked).toMatchObject({ events: 8, streams: 2, texts: before.Text.length });
  expect(allTables(ledger.project.ledgerFile)).toEqual(before);
});

test('a snapshot of another version is no fault', async () => {
  const ledger = await debatedLedger();
  tamper(ledger, `UPDATE Snapshot SET version = 0, json = '{}'`);
  expect((await verifyLedger(ledger)).fault).toBeNull();
});

test('only the models that are marked as local escape the comparison', () => {
  const folder = path.resolve(import.meta.dirname, '../../prisma');
  const schema = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.prisma'))
    .map((file) => readFileSync(path.join(folder, file), 'utf8'))
    .join('\n');

  const marked = [...schema.matchAll(/^\/\/\/ Local:.*\n(?:\/\/\/.*\n)*model (\w+)/gm)];
  expect(LOCAL_TABLES).toEqual(marked.map(([, model]) => model).sort());
});

describe('a log that was tampered with is named, and nothing is built on it', () => {
  test.each([
    [`UPDATE Event SET authority = 'agent' WHERE seq IN (6, 8)`, /^Event 6 .* was edited/],
    [`UPDATE Event SET data = '{' WHERE seq = 2`, /^Event 2 .* valid JSON/],
    [`UPDATE Event SET depth = 99 WHERE seq = 7`, /^Event 7 .* its depth is 99, and must be 7/],
    [without(3), /^Event 3 is missing/],
    [swapped(7, 8), /^Event 7 .* inserted, moved or removed/],
    [`UPDATE Text SET body = 'Never.' WHERE ${NOTE}`, /^Event 6 .* "body" that was edited/],
    [`DELETE FROM Text WHERE ${NOTE}`, /^Event 6 .* lost its text "body"/],
    [`INSERT INTO Text SELECT eventId, 'x', salt, body, NULL FROM Text WHERE ${NOTE}`, /added/],
    [`UPDATE Text SET salt = '', redactedBy = eventId WHERE ${NOTE}`, /without a tombstone/],
    [`DELETE FROM Event WHERE seq = 8`, /is missing, though its texts remain/],
    [without(8), /^The log is cut off. Event 8 is missing/],
  ])('%s', async (sql, cause) => {
    const ledger = await debatedLedger();
    tamper(ledger, sql);

    const { ok, fault } = await verifyLedger(ledger);
    expect(ok).toBe(false);
    expect(fault.cause).toMatch(cause);
    expect(fault.fix).toContain('restore --list');

    const before = allTables(ledger.project.ledgerFile);
    await expect(rebuildLedger(ledger)).rejects.toThrow(fault.cause);
    expect(allTables(ledger.project.ledgerFile)).toEqual(before);
  });

  test('an event that was inserted with a true id, and then with a true running hash', async () => {
    const ledger = await debatedLedger();
    const { event } = [...scanLog(ledger.project.ledgerFile)].at(-1);
    const id = idOf({ ...event, id: undefined, actor: 'forger' });
    tamper(
      ledger,
      `CREATE TEMP TABLE Copy AS SELECT * FROM Event WHERE seq = 8;
       UPDATE Copy SET id = '${id}', actor = 'forger';
       UPDATE Event SET seq = 9 WHERE seq = 8;
       INSERT INTO Event SELECT * FROM Copy;
       INSERT INTO Text SELECT '${id}', name, salt, body, NULL FROM Text WHERE eventId = '${event.id}'`,
    );
    expect((await verifyLedger(ledger)).fault.cause).toMatch(/^Event 8 .* inserted/);

    rechain(ledger);
    expect((await verifyLedger(ledger)).fault.kind).toBe('head');
  });

  test('a removed parent, under a true running hash', async () => {
    const ledger = await debatedLedger();
    tamper(ledger, without(3));
    rechain(ledger);
    expect((await verifyLedger(ledger)).fault.cause).toMatch(/^Event 3 .* does not come before it/);
  });
});

describe('what differs from a sound log is named, and a rebuild restores it', () => {
  test.each([
    [`UPDATE Note SET body = 'Never.'`, /of Note differs from the log in: body\.$/],
    [`UPDATE Problem SET state = 'approved'`, /of Problem differs from the log in: state\.$/],
    [`DELETE FROM Disagreement`, /of Disagreement is missing/],
    [`INSERT INTO Note SELECT 'x', 99, problemUid, '', '', '', '', 1 FROM Note`, /does not follow/],
    [`UPDATE Event SET applied = 0 WHERE seq = 7`, /^Event 7 .* marked as not applied/],
    [`DELETE FROM Head`, /of Head is missing/],
    [`UPDATE Snapshot SET json = json_set(json, '$.value', 'sent')`, /of Snapshot differs/],
    [`UPDATE SearchDocument SET hidden = 1`, /of SearchDocument/],
    [`INSERT INTO SearchIndex (rowid, title, body) VALUES (1, 'planted', '')`, /index SearchIndex/],
    [`INSERT INTO SearchIndex (SearchIndex) VALUES ('delete-all')`, /index SearchIndex/],
  ])('%s', async (sql, cause) => {
    const ledger = await debatedLedger();
    const before = await ledger.person.problems.get({ problemId: 1 });
    tamper(ledger, sql);

    const { fault } = await verifyLedger(ledger);
    expect(fault.cause).toMatch(cause);
    expect(fault.fix).toContain(' rebuild`');

    await rebuildLedger(ledger);
    expect(await ledger.person.problems.get({ problemId: 1 })).toEqual(before);
    await ledger.person.problems.addNote({ problemId: 1, body: 'It is indexed again.' });
    expect((await verifyLedger(ledger)).fault).toBeNull();
  });
});

test('a sandbox that cannot reach the trust folder can still verify', async () => {
  const ledger = await debatedLedger();
  const { project, store } = ledger;
  rmSync(project.trustFolder, { recursive: true });
  writeFileSync(project.trustFolder, 'not a folder');
  await keepHead(project, store)();

  const result = await verifyLedger(ledger);
  expect(result).toMatchObject({ ok: true, head: null });
  expect(await keepResult(project, result)).toBe(false);
});

test('what is written in bulk, and afterwards, is indexed', async () => {
  const ledger = await debatedLedger();
  await ledger.store.write({ actor: 'agent', authority: 'agent', channel: 'api' }, (tx) =>
    tx.inBulk(1000, () => addNote(tx, { problemId: 1, body: 'In bulk.' })),
  );
  await ledger.person.problems.addNote({ problemId: 1, body: 'Afterwards.' });
  expect((await verifyLedger(ledger)).fault).toBeNull();
});

test('a redacted text verifies only as its tombstone has it', async () => {
  const ledger = await debatedLedger();
  await ledger.person.redactions.redact({ what: { text: 'Only after a restart' } });
  expect(await verifyLedger(ledger)).toMatchObject({ ok: true, checked: { redactedTexts: 1 } });

  tamper(ledger, `UPDATE Text SET body = 'Never.' WHERE ${NOTE}`);
  expect((await verifyLedger(ledger)).fault.cause).toContain("tombstone's masked copy");
});

test('a lost table is damage to the file', async () => {
  const ledger = await debatedLedger();
  tamper(ledger, 'DROP TABLE Ruling');
  expect((await verifyLedger(ledger)).fault).toMatchObject({ kind: 'file' });
});

describe('the kept head', () => {
  const reopened = async (project) => {
    const ledger = await openProjectLedger(project, { onBackupError: console.error });
    return verifyLedger(ledger).finally(ledger.close);
  };

  test('is not moved by later writes, even if its hash is planted in the log', async () => {
    const ledger = await debatedLedger();
    const { person, project, store } = ledger;
    const head = readKeptHead(project);
    tamper(ledger, without(8));
    rechain(ledger);
    await store.rebuild();

    for (const title of ['One', 'Two']) await person.problems.create({ title });
    tamper(ledger, `UPDATE Event SET chain = '${head.chain}' WHERE seq = 8`);
    await keepHead(project, store)();
    rechain(ledger);

    expect(readKeptHead(project)).toEqual(head);
    expect((await verifyLedger(ledger)).fault.cause).toContain('cut off and continued');
  });

  test('starts again at a restore, and says so', async () => {
    const { person, project, store, close } = await debatedLedger();
    const backup = path.join(project.root, 'backup.sqlite');
    await copyLedgerFile(project.ledgerFile, backup);
    await person.problems.create({ title: 'Lost' });
    await keepHead(project, store)();
    await close();

    await restoreBackup(project, backup);
    const result = await reopened(project);
    expect(result).toMatchObject({ ok: true, head: { seq: 8 } });
    expect(describeVerification(result).details[1]).toMatch(/restored .* with 9 events/);
  });

  test.each([startAfresh, () => undefined])('starts again with a new ledger', async (prepare) => {
    const { project, store, close } = await debatedLedger();
    const stopKeepingOldHead = keepHead(project, store);
    await close();
    rmSync(project.ledgerFolder, { recursive: true });

    await prepare(project);
    await reopened(project);
    await stopKeepingOldHead();

    const result = await reopened(project);
    expect(result.ok).toBe(true);
    expect(describeVerification(result).details[1]).toMatch(/started anew.* with 8 events/);
  });

  test('is a fault when it is damaged, and a stated limit when it is absent', async () => {
    const ledger = await debatedLedger();
    writeFileSync(headFileOf(ledger.project), '{"seq":');
    await keepHead(ledger.project, ledger.store)();
    expect((await verifyLedger(ledger)).fault.cause).toContain('is damaged');

    rmSync(headFileOf(ledger.project));
    const { details } = describeVerification(await verifyLedger(ledger));
    expect(details[1]).toContain('a cut-off tail could not be noticed');
  });
});
