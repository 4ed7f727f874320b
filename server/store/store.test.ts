import { createHash } from 'node:crypto';
import path from 'node:path';
import canonicalize from 'canonicalize';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { addNote } from '@/server/problems/notes';
import { tempProject } from '@/server/testing/folders';
import { analysedProblem, testLedger } from '@/server/testing/ledger';
import { allTables, queryFile } from '@/server/testing/tables';
import { bundleWorker } from '@/server/testing/worker';
import { Database } from './sqlite/database';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const agent = { actor: 'agent', authority: 'agent', channel: 'api' };

/** Recomputes every id, digest and link from the file alone. */
function expectSoundLog(file) {
  const texts = queryFile(file, 'SELECT * FROM Text');
  const heads = new Map();
  let chain = '';

  for (const row of queryFile(file, 'SELECT * FROM Event ORDER BY seq')) {
    const { version, type, stream, at, actor, authority, channel } = row;
    const digests = texts
      .filter(({ eventId }) => eventId === row.id)
      .map(({ name, salt, body }) => [name, sha256(salt + body)]);
    const previous = heads.get(stream);

    const envelope = {
      ...{ version, type, stream, at, actor, authority, channel },
      key: row.key ?? undefined,
      correlation: row.correlation ?? undefined,
      parents: previous ? [previous.id] : [],
      data: JSON.parse(row.data),
      texts: Object.fromEntries(digests),
    };
    chain = sha256(chain + row.id);
    expect(row).toMatchObject({
      id: sha256(canonicalize(envelope)),
      depth: (previous?.depth ?? 0) + 1,
      chain,
    });
    heads.set(stream, row);
  }
  expect(heads.size).toBeGreaterThan(0);
}

describe('the log', () => {
  test('hashes each event, its texts and its place', async () => {
    const { person, project } = await testLedger();
    const problemId = await analysedProblem(person);
    await person.reviews.addReply({
      problemId,
      reviewer: 'ada',
      body: 'nul \0, half a pair \ud83d, 決定',
    });

    expectSoundLog(project.ledgerFile);
  });

  test('keeps free text out of the data that charts read', async () => {
    const { person, project } = await testLedger({ secondary_names: ['ada'] });
    const problemId = await analysedProblem(person);
    await person.reviews.addReply({
      problemId,
      reviewer: 'ada',
      body: '[K2] DISAGREE: outbox polling is slow',
    });
    await person.board.rule({
      problemId,
      key: 'K2',
      call: { side: 'own', text: 'Poll the outbox less' },
    });

    const stored = queryFile(
      project.ledgerFile,
      'SELECT data FROM Event UNION ALL SELECT json FROM Snapshot',
    );
    expect(JSON.stringify(stored)).not.toMatch(/outbox|poll|email/i);
  });

  test('rebuilds a snapshot of another version from the events', async () => {
    const { person, project } = await testLedger();
    const problemId = await analysedProblem(person);
    const before = await person.problems.get({ problemId });

    const db = new Database(project.ledgerFile);
    db.exec(`UPDATE Snapshot SET version = 0, json = '{}'`);
    db.close();

    expect(await person.problems.get({ problemId })).toEqual(before);
    await person.problems.addNote({ problemId, body: 'still writable' });
    expect((await person.problems.get({ problemId })).nextStep).toBe('reanalyse');
  });
});

describe('transactions', () => {
  test('a failed command leaves nothing, and takes no other write with it', async () => {
    const { person, store } = await testLedger();
    const { problemId } = await person.problems.create({ title: 'Cache' });

    let other;
    const failing = store.write(agent, async (tx) => {
      await addNote(tx, { problemId, body: 'rolled back' });
      other = person.problems.addNote({ problemId, body: 'kept' });
      await new Promise((resolve) => setImmediate(resolve));
      throw new Error('the command failed');
    });

    await expect(failing).rejects.toThrow('the command failed');
    await other;
    expect((await person.problems.get({ problemId })).notes).toMatchObject([
      { id: 1, body: 'kept' },
    ]);
  });

  test('a rehearsal gives the result and keeps nothing', async () => {
    const { person, store, project } = await testLedger();
    const { problemId } = await person.problems.create({ title: 'Cache' });
    const before = allTables(project.ledgerFile);

    expect(await store.rehearse(agent, (tx) => addNote(tx, { problemId, body: 'x' }))).toEqual({
      noteId: 1,
    });
    expect(allTables(project.ledgerFile)).toEqual(before);
  });

  test('a read cannot write, and does not wait for another writer', async () => {
    const { person, store, project } = await testLedger();
    await person.problems.create({ title: 'Cache' });
    await expect(store.read((db) => db.problem.deleteMany())).rejects.toThrow();

    const writer = new Database(project.ledgerFile);
    writer.exec('BEGIN IMMEDIATE; DELETE FROM Problem');
    expect(await person.problems.list()).toHaveLength(1);
    writer.close();
  });

  test('a read sees what is committed while a write of this process is open', async () => {
    const { person, store } = await testLedger();
    const { problemId } = await person.problems.create({ title: 'Cache' });
    const notes = async () => (await person.problems.get({ problemId })).notes;

    await store.write(agent, async (tx) => {
      await addNote(tx, { problemId, body: 'not yet' });
      expect(await notes()).toEqual([]);
      expect(await store.read((db) => db.note.count())).toBe(0);
      expect(await tx.db.note.count()).toBe(1);
    });
    expect(await notes()).toHaveLength(1);
  });

  test('a write that waits for another program holds up no read, and then goes through', async () => {
    const { person, project } = await testLedger();
    const { problemId } = await person.problems.create({ title: 'Cache' });

    const other = new Database(project.ledgerFile).exec('BEGIN IMMEDIATE');
    const waiting = person.problems.addNote({ problemId, body: 'late' });
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect((await person.problems.get({ problemId })).notes).toEqual([]);

    other.close();
    await waiting;
    expect((await person.problems.get({ problemId })).notes).toMatchObject([{ body: 'late' }]);
  });
});

describe('several processes', () => {
  const writer = path.join(import.meta.dirname, '../testing/note-writer.ts');
  const start = (script, project, name, count) =>
    execa(process.execPath, [script, project.root, name, String(count)], {
      env: { DLG_CONFIG: project.globalConfigFile },
    });
  const notesIn = (project) => queryFile(project.ledgerFile, 'SELECT body, number FROM Note');

  test('eight that create the ledger and write at once lose nothing', async () => {
    const project = tempProject();
    const script = await bundleWorker(writer);

    const runs = await Promise.all(
      Array.from({ length: 8 }, (_, index) => start(script, project, `w${index}`, 25)),
    );

    const acknowledged = runs.flatMap(({ stdout }) => stdout.split('\n'));
    const notes = notesIn(project);
    expect(acknowledged).toHaveLength(200);
    expect(notes.map(({ body }) => body).sort()).toEqual(acknowledged.sort());
    expect(new Set(notes.map(({ number }) => number)).size).toBe(200);
    expectSoundLog(project.ledgerFile);
  });

  test('one that is killed keeps every write that it acknowledged', async () => {
    const project = tempProject();
    const run = start(await bundleWorker(writer), project, 'doomed', 100_000);

    const acknowledged = [];
    const reading = (async () => {
      for await (const line of run) {
        if (acknowledged.push(line) === 20) run.kill('SIGKILL');
      }
    })();
    await expect(reading).rejects.toMatchObject({ signal: 'SIGKILL' });

    expect(notesIn(project).map(({ body }) => body)).toEqual(expect.arrayContaining(acknowledged));
    expectSoundLog(project.ledgerFile);
  });
});
