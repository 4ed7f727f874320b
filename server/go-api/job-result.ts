import { analysisRecorded, finalRecorded } from '@/server/debate/events';
import { batchOfJob } from '@/server/sending/batch';
import { jobRoundBegan } from '@/server/jobs/events';
import type { JobView } from '@/server/jobs/job-views';
import { problemSelected } from '@/server/problems/events';
import { streamOfProblem } from '@/server/problems/find';
import { cycleStarted } from '@/server/rounds/cycle/events';
import type { Db } from '@/server/store/db';
import type { EventType } from '@/server/store/event';
import { dataOf, textOf } from '@/server/store/log';
import { goReviewResult, type GoReviewResult } from './reply';

export type GoJobResult =
  | { round: number; replies: number }
  | GoReviewResult
  | { alternative_id: number; selected: boolean }
  | { output: string }
  | { rounds: number; stopped: string };

export interface GoCycleProgress {
  round: number;
  rounds: number;
  phase: 'analysing' | 'reviewing' | 'processing';
  /** Whoever is at work. Reviewers run side by side, so there may be several, with commas. */
  agent: string;
}

/** Read back from the events that the job wrote, so it outlives the process that ran it. */
export async function goJobResult(db: Db, job: JobView): Promise<GoJobResult | null> {
  if (job.state !== 'done') return null;

  switch (job.kind) {
    case 'analyse':
      return analysed(db, job);
    case 'review':
      return job.runs[0] ? goReviewResult(db, job.runs[0].uid) : null;
    case 'finalise':
      return finalised(db, job);
    case 'implement':
      return implemented(db, job);
    case 'cycle':
      return cycled(db, job);
    default:
      return null;
  }
}

export async function goCycleProgress(db: Db, job: JobView): Promise<GoCycleProgress | null> {
  const began = await lastWritten(db, job, jobRoundBegan);
  if (!began) return null;

  const { round, rounds } = began.data;
  const working = job.runs.filter(({ endedAt }) => endedAt === null);
  const agent = working.map((run) => run.agent).join(', ');
  // Replies that were already in are the first round's, whether or not taking them in is counted.
  const isOpening = round === 0 || job.runs.length === 0;
  if (isOpening && (await beganWithReplies(db, job))) {
    return { round: 1, rounds: Math.max(1, rounds), phase: 'processing', agent };
  }
  if (round === 0) return { round, rounds, phase: 'analysing', agent };

  const latest = await db.run.findFirst({ where: { jobUid: job.id }, orderBy: { depth: 'desc' } });
  const isProcessing = latest?.stage === 'analyse' && latest.depth > began.depth;
  return { round, rounds, phase: isProcessing ? 'processing' : 'reviewing', agent };
}

async function beganWithReplies(db: Db, { id, problems }: JobView): Promise<boolean> {
  const problem = await db.problem.findFirst({ where: { number: problems[0]?.id ?? 0 } });
  if (!problem) return false;

  const starts = await db.event.findMany({
    where: { stream: streamOfProblem(problem), type: cycleStarted.type },
  });
  const start = starts.map((event) => dataOf(cycleStarted, event)).find(({ job }) => job === id);
  return start?.seen.due === 'process' && !start.proposes;
}

async function analysed(db: Db, job: JobView): Promise<GoJobResult | null> {
  const recorded = await lastWritten(db, job, analysisRecorded);
  if (!recorded) return null;

  const { uid, consumed } = recorded.data;
  const { round, problemUid } = await db.analysis.findUniqueOrThrow({ where: { uid } });
  const replies = await db.reply.count({ where: { problemUid, eventId: { in: consumed } } });
  return { round, replies };
}

async function finalised(db: Db, job: JobView): Promise<GoJobResult | null> {
  const recorded = await lastWritten(db, job, finalRecorded);
  if (!recorded) return null;

  const uid = recorded.data.alternative;
  const { number } = await db.alternative.findUniqueOrThrow({ where: { uid } });
  const selection = await lastWritten(db, job, problemSelected);
  return { alternative_id: number, selected: selection !== null };
}

async function implemented(db: Db, job: JobView): Promise<GoJobResult> {
  const reportEventId = (await batchOfJob(db, job.id))?.[0].reportEventId;
  return { output: reportEventId ? await textOf(db, reportEventId, 'report') : '' };
}

/** A round is complete once the primary has taken in its replies. */
async function cycled(db: Db, job: JobView): Promise<GoJobResult> {
  const began = await lastWritten(db, job, jobRoundBegan);
  const analysis = await lastWritten(db, job, analysisRecorded);
  const round = began?.data.round ?? 0;
  const isComplete = (analysis?.seq ?? 0) > (began?.seq ?? 0);

  return {
    rounds: isComplete ? round : Math.max(0, round - 1),
    stopped: (job.outcome ?? '').replace(/^\w/, (letter) => letter.toLowerCase()),
  };
}

async function lastWritten<Data>(
  db: Db,
  job: JobView,
  eventType: EventType<Data>,
): Promise<{ seq: number; depth: number; data: Data } | null> {
  const written = await db.event.findMany({
    where: { correlation: job.id },
    orderBy: { seq: 'asc' },
    select: { seq: true, depth: true, type: true, version: true, data: true, applied: true },
  });
  const event = written.findLast((each) => each.type === eventType.type && each.applied);
  return event ? { ...event, data: dataOf(eventType, event) } : null;
}
