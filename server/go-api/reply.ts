import { join } from 'shlex';
import { loadReply, type StoredReceipt } from '@/server/debate/dossier';
import type { UnclearPassage } from '@/server/reading/replies/receipt';
import { unclearPassagesOf, warningsOnReply } from '@/server/debate/unclear';
import { runStarted } from '@/server/jobs/events';
import { findRuns } from '@/server/jobs/run-views';
import { fromJson, type Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import { localFactsOf } from '@/server/store/log';
import { goParsed, type GoParsed } from '@/server/transfer/go/rows/contributions';
import { goRun } from '@/server/transfer/go/rows/usage';
import { withSessions } from './sessions';

/** The `meta` of a reply that a runner wrote. */
export interface GoRunner {
  run_id: string;
  /** Empty for a run that happened in another copy of the ledger. */
  command: string;
  exit_code: number;
  duration_ms: number;
  truncated: boolean;
  agent: string;
  tool: string;
  model: string;
  usage?: unknown;
}

export interface GoReviewResult {
  review_id: number;
  warnings: string[];
  meta: GoRunner & { bytes: number };
}

/** The Go program's answer, and the passages that wait to be placed. */
export async function goParsedReply(
  db: Db,
  replyId: number,
): Promise<GoParsed & { unclear: UnclearPassage[] }> {
  const { dossier, reply } = await loadReply(db, replyId);
  const unclear = unclearPassagesOf(dossier, reply).map(({ key, text, line }) => ({
    key,
    text,
    line,
  }));
  return { ...goParsed(dossier, reply), unclear };
}

export async function goReviewResult(db: Db, runUid: string): Promise<GoReviewResult | null> {
  const reply = await db.reply.findFirst({ where: { runUid } });
  if (!reply) return null;

  const receipt = fromJson<StoredReceipt>(reply.receipt);
  const runner = await goRunner(db, runUid, receipt);
  if (!runner) return null;

  const meta = { ...runner, bytes: reply.bytes };
  return { review_id: reply.number, warnings: warningsOnReply(receipt, receipt), meta };
}

export async function goRunner(
  db: Db,
  runUid: string,
  { truncated = false }: StoredReceipt,
): Promise<GoRunner | null> {
  const [run] = await withSessions(db, await findRuns(db, { uid: runUid }));
  if (!run) return null;

  const { exitCode, depth } = await db.run.findUniqueOrThrow({ where: { uid: runUid } });
  const start = await db.event.findFirst({
    where: { stream: streamOf('job', run.jobId), depth, type: runStarted.type },
  });
  const facts = start && (await localFactsOf<{ argv: string[] }>(db, start.id));

  return {
    run_id: runUid.replaceAll('-', '').slice(0, 16),
    command: join(facts?.argv ?? []),
    exit_code: exitCode ?? 0,
    duration_ms: Math.round(run.durationMs ?? 0),
    truncated,
    agent: run.agent,
    tool: run.tool,
    model: run.model ?? '',
    usage: goRun(run).usage,
  };
}
