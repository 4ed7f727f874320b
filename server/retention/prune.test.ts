import { expect, onTestFinished, test, vi } from 'vitest';
import { scanLog } from '@/server/store/scan';
import { otlpLogs, toolDecision } from '@/server/testing/claude-reports';
import { BUILDS, readyToSend, sendAndWait } from '@/server/testing/sending';
import { receiveReports } from '@/server/telemetry/receive';

const DAY_MS = 24 * 60 * 60 * 1000;

test('after 30 days what is local goes, and the record stays whole', async () => {
  const ledger = await readyToSend([BUILDS]);
  const { person, project, store, problemId } = ledger;
  await sendAndWait(person, problemId);
  await receiveReports(
    ledger,
    otlpLogs(toolDecision(), toolDecision({ source: 'user_temporary' })),
  );
  const record = [...scanLog(project.ledgerFile)];
  const start = Date.now();
  onTestFinished(() => void vi.useRealTimers());

  vi.setSystemTime(start + 29 * DAY_MS);
  expect(await person.retention.prune({})).toEqual({
    transcripts: 0,
    checkpoints: 0,
    unattributedReports: 0,
    freedBytes: 0,
  });

  vi.setSystemTime(start + 31 * DAY_MS);
  expect(await person.retention.prune({})).toMatchObject({
    transcripts: 1,
    // The whole tree, both sides of the result, and both sides of applying it.
    checkpoints: 5,
    unattributedReports: 1,
  });

  expect([...scanLog(project.ledgerFile)]).toEqual(record);
  expect(await person.sending.diff({ sendingId: 1 })).toContain('outbox');
  expect(await store.read((db) => db.reportedDecision.findMany())).toMatchObject([
    { authority: 'person' },
  ]);
});
