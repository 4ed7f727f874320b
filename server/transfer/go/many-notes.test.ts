import { expect, test } from 'vitest';
import { Database } from '@/server/store/sqlite/database';
import { testLedger } from '@/server/testing/ledger';
import { queryFile } from '@/server/testing/tables';
import { importText } from '@/server/testing/transfer';

test('a snapshot, which grows with the notes, is not written again for each of them', async () => {
  const ledger = await testLedger();
  const created_at = '2024-01-01T00:00:00+00:00';
  const problems = [1, 2].map((id) => ({ id, title: `Problem ${id}`, created_at }));
  const note = { author: 'user', kind: 'context', body: 'A note', created_at };
  const contributions = Array.from({ length: 600 }, (_, index) => ({
    ...note,
    id: index + 1,
    problem_id: 1 + (index % 2),
  }));
  new Database(ledger.store.file)
    .exec(
      `CREATE TABLE Rewritten (chart);
       CREATE TRIGGER Counting AFTER UPDATE ON Snapshot BEGIN INSERT INTO Rewritten VALUES (new.chart); END`,
    )
    .close();

  await importText(ledger, JSON.stringify({ format: 1, tables: { problems, contributions } }));

  expect(queryFile(ledger.store.file, 'SELECT * FROM Rewritten')).toEqual([]);
  for (const problemId of [1, 2]) {
    expect((await ledger.person.problems.get({ problemId })).unprocessed.input).toBe(300);
  }
});
