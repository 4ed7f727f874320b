import type { Usage } from '@/server/agents/types';
import { fromJson } from '@/server/store/db';
import type { Run } from '@/server/store/generated/client';
import type { Rows, Where } from '@/server/store/rows';
import type { RunFailureKind } from './events';
import type { Stage } from './types';

export interface RunView {
  uid: string;
  jobId: string;
  stage: Stage;
  agent: string;
  tool: string;
  model: string | null;
  round: number | null;
  startedAt: string;
  /** Null while it runs. */
  endedAt: string | null;
  durationMs: number | null;
  failure: { kind: RunFailureKind; cause: string; fix: string } | null;
  denials: string[];
  /** Such as that it was billed to a key, or that its files could not be compared. */
  notices: string[];
  /** What a run that should only have read has changed. */
  changedFiles: string[];
  /** The whole run's, however many problems share it. While it runs, the usage so far. */
  usage: Usage | null;
  sharedBy: number;
}

/** Oldest first. */
export async function findRuns(db: Rows, where: Where<Run>): Promise<RunView[]> {
  const rows = await db.run.findMany({ where });
  rows.sort((a, b) => a.startedAt.localeCompare(b.startedAt) || a.depth - b.depth);

  const live = await db.liveProcess.findMany({ select: { uid: true, usage: true } });
  const usageSoFar = new Map(live.map(({ uid, usage }) => [uid, partialUsage(usage)]));

  return rows.map((row) => toView(row, usageSoFar.get(row.uid) ?? usageOf(row)));
}

/** What an unfinished run had reported, from its local row. */
export function partialUsage(json: string | null): Usage | null {
  return json === null ? null : { ...fromJson<Usage>(json), partial: true };
}

function toView(row: Run, usage: Usage | null): RunView {
  const kind = row.failure as RunFailureKind | null;

  return {
    uid: row.uid,
    jobId: row.jobUid,
    stage: row.stage as Stage,
    agent: row.agent,
    tool: row.tool,
    model: row.model,
    round: row.round,
    startedAt: row.startedAt,
    endedAt: row.endedAt,
    durationMs: row.durationMs,
    failure: kind && { kind, cause: row.cause ?? '', fix: row.fix ?? '' },
    denials: fromJson(row.denials),
    notices: fromJson(row.notices),
    changedFiles: fromJson(row.changedFiles),
    usage,
    sharedBy: row.sharedBy,
  };
}

function usageOf(row: Run): Usage | null {
  if (row.reportedModels === null) return null;

  return {
    inputTokens: row.inputTokens,
    cacheReadTokens: row.cacheReadTokens,
    cacheWriteTokens: row.cacheWriteTokens,
    outputTokens: row.outputTokens,
    reasoningTokens: row.reasoningTokens,
    costUsd: row.costUsd,
    turns: row.turns,
    toolCalls: row.toolCalls,
    models: fromJson(row.reportedModels),
    partial: row.partial,
  };
}
