import { mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { takeBackup } from '@/server/backups/take';
import { Pace } from '@/server/store/pace';
import { tempFolder } from '@/server/testing/folders';
import { approveShown, testLedger } from '@/server/testing/ledger';
import { allTables } from '@/server/testing/tables';
import { exportLedger } from '@/server/transfer/export';
import { inspectLog } from '@/server/verify/inspect';
import { rebuildLedger } from '@/server/verify/verify';
import { perform } from './perform';

const origin = { actor: 'user', authority: 'person', channel: 'api', key: 'test' };
const SECRET = 'hunter2-is-the-password';

/** Asks the work to stop as it reports `doing`. */
function stoppingAt(doing) {
  const stop = new AbortController();
  const reports = [];
  const pace = new Pace(stop.signal, (progress) => {
    reports.push(progress);
    if (progress.doing === doing) stop.abort();
  });
  return { pace, reports };
}

async function decidedLedger() {
  const ledger = await testLedger();
  for (const title of ['Cache', 'Queue']) {
    const { problemId } = await ledger.person.problems.create({ title });
    const { alternativeId } = await ledger.person.alternatives.add({ problemId, title: 'None' });
    await ledger.person.decisions.select({ problemId, alternativeId, rationale: 'Simple' });
    await approveShown(ledger.person, problemId);
  }
  return { ...ledger, origin };
}

test.each([
  ['log', 'Reading events'],
  ['log', 'Adding the events'],
  ['dlg', 'Adding the problems'],
])('an import of %s that is stopped at “%s” leaves nothing', async (format, doing) => {
  const file = path.join(tempFolder(), 'export');
  writeFileSync(file, [...(await exportLedger((await decidedLedger()).store, format))].join(''));
  const ledger = { ...(await testLedger()), origin };
  const before = allTables(ledger.project.ledgerFile);

  const stopped = perform(ledger, 'importFile', { file, dryRun: false }, stoppingAt(doing).pace);
  await expect(stopped).rejects.toMatchObject({
    code: 'stopped',
    message: expect.stringContaining('as it was'),
  });
  expect(allTables(ledger.project.ledgerFile)).toEqual(before);
  expect((await ledger.person.data.import({ file })).added).toHaveLength(2);
});

test('a rebuild that is stopped leaves the rows, and the index that follows them', async () => {
  const { project, store, person } = await decidedLedger();
  const before = allTables(project.ledgerFile);

  const { pace } = stoppingAt('Making the search index');
  await expect(rebuildLedger({ project, store: store.pacedBy(pace) })).rejects.toThrow('aborted');
  expect(allTables(project.ledgerFile)).toEqual(before);

  await person.problems.create({ title: 'Zebras' });
  expect(JSON.stringify(await person.search.find({ query: 'zebras' }))).toContain('Zebras');
});

test('the check of the log can be stopped between two events', async () => {
  const { project } = await decidedLedger();
  const heed = vi.fn().mockReturnValueOnce(undefined).mockThrow(new Error('Enough'));

  await expect(inspectLog(project, heed)).rejects.toThrow('Enough');
  expect(heed).toHaveBeenCalledTimes(2);
});

test('an ADR export that is stopped is finished by the next', async () => {
  const ledger = await decidedLedger();
  const folder = tempFolder();

  const stopped = perform(ledger, 'exportAdrs', { folder }, stoppingAt('Writing the files').pace);
  await expect(stopped).rejects.toMatchObject({ code: 'stopped', fix: 'Export again to finish.' });
  await ledger.person.adr.export({ folder });
  expect(readdirSync(folder)).toHaveLength(2);
});

describe('a redaction', () => {
  const input = { what: { text: SECRET }, reason: '' };

  async function withSecret() {
    const ledger = await decidedLedger();
    await ledger.person.problems.addNote({ problemId: 1, body: SECRET });
    return { ledger, backup: (await takeBackup(ledger.project, 'change')).file };
  }

  test('that is stopped before it commits changes nothing', async () => {
    const { ledger } = await withSecret();
    const before = allTables(ledger.project.ledgerFile);

    const stopped = perform(ledger, 'redact', input, stoppingAt('Removing the text').pace);
    await expect(stopped).rejects.toThrow('stopped before it removed anything');
    expect(allTables(ledger.project.ledgerFile)).toEqual(before);
  });

  test('that has committed goes on to its copies', async () => {
    const { ledger, backup } = await withSecret();
    const { pace, reports } = stoppingAt('Purging the ledger’s file');

    expect((await perform(ledger, 'redact', input, pace)).scrubbedCopies).toContain(backup);
    expect(reports.at(-1)).toMatchObject({ doing: 'Scrubbing the backups', canStop: false });
    expect(readFileSync(backup).includes(SECRET)).toBe(false);
  });

  test('that fails after its commit says that the copies still hold the text', async () => {
    const { ledger, backup } = await withSecret();
    const mark = path.join(ledger.project.ledgerFolder, 'last-redaction');
    mkdirSync(mark);

    await expect(ledger.person.redactions.redact(input)).rejects.toThrow('have not been scrubbed');
    rmdirSync(mark);
    await ledger.person.redactions.redact(input);
    expect(readFileSync(backup).includes(SECRET)).toBe(false);
  });
});
