import { sql } from '@prisma/client-runtime-utils';
import type { JobKind, JobOutcome } from '@/machines/job/events';
import type { NextStep } from '@/machines/next-step';
import { planHeld, replyAdded } from '@/server/debate/events';
import { streamOfProblem } from '@/server/problems/find';
import { listProblems, type ProblemSummary } from '@/server/problems/list';
import { JOB_ENDINGS, type Dispatcher } from '@/server/rounds/cycle/dispatcher';
import { streamOf, subjectOf } from '@/server/store/event';
import type { Event } from '@/server/store/generated/client';
import { dataOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { Store } from '@/server/store/store';
import { TRIGGERS } from './triggers';
import { wordsOnHeldPlan, wordsOnJob, wordsOnReplies, type Words } from './wording';

// The rule: the person is called back when work that went on without them comes to rest. That is
// the end of the last job on a problem, the last reply that agents owed, or a plan that a hook
// holds. Each occasion is one event of this copy of the ledger, so whoever looks finds the same one.

export interface Occasion extends Words {
  /** The id of its event. */
  id: string;
  seq: number;
  at: string;
  kind: 'jobEnded' | 'replied' | 'planHeld';
  needsYou: boolean;
  problem: { id: number; title: string; nextStep: NextStep };
  job: { id: string; kind: JobKind; state: JobOutcome; problemIds: number[] } | null;
}

type Found = Pick<Occasion, 'kind' | 'job'> & { problem: ProblemSummary; words: Words };

const STILL_IN_REVIEW: NextStep[] = ['requestReviews', 'awaitReplies'];

/** The occasions among the events after `after`, up to and including `upTo`. */
export async function occasionsIn(
  { store, dispatcher }: { store: Store; dispatcher: Dispatcher },
  { after, upTo }: { after: number; upTo: number },
): Promise<Occasion[]> {
  const events = await store.readRows((db) =>
    db.$queryRaw<Event[]>(sql`
      SELECT * FROM Event WHERE seq > ${after} AND seq <= ${upTo}
        AND NOT arrived AND channel <> 'import'
        AND +type IN (SELECT value FROM json_each(${JSON.stringify(TRIGGERS)}))
      ORDER BY seq`),
  );
  if (events.length === 0) return [];

  // Work has not come to rest if its next job is only about to be queued.
  await dispatcher.catchUp();

  const occasions: Occasion[] = [];
  for (const event of events) {
    const found = await store.readRows((db) => judge(db, event));
    if (found) occasions.push(occasionOf(event, found));
  }
  return occasions;
}

function occasionOf({ id, seq, at }: Event, { kind, job, problem, words }: Found): Occasion {
  return {
    id,
    seq,
    at,
    kind,
    needsYou: kind === 'planHeld' || problem.needsYou,
    ...words,
    problem: { id: problem.id, title: problem.title, nextStep: problem.nextStep },
    job,
  };
}

async function judge(db: Rows, event: Event): Promise<Found | null> {
  if (JOB_ENDINGS.includes(event.type)) return judgeEnding(db, event);

  if (event.type === planHeld.type) {
    const [problem] = await listProblems(db, { uids: [subjectOf(event)] });
    if (!problem) return null;
    const words = wordsOnHeldPlan(problem, dataOf(planHeld, event).agent);
    return { kind: 'planHeld', job: null, problem, words };
  }

  // With a key, the person pasted it. A runner's reply is followed by the end of its job.
  if (event.key !== null || event.channel === 'job') return null;
  const problem = await leftAtRest(db, subjectOf(event), event);
  if (!problem?.needsYou || STILL_IN_REVIEW.includes(problem.nextStep)) return null;
  return { kind: 'replied', job: null, problem, words: wordsOnReplies(problem) };
}

async function judgeEnding(db: Rows, event: Event): Promise<Found | null> {
  const job = await db.job.findUniqueOrThrow({ where: { uid: subjectOf(event) } });
  // Whoever cancelled it knows.
  if (job.state === 'cancelled') return null;

  const problems: ProblemSummary[] = [];
  const where = { jobUid: job.uid };
  for (const link of await db.jobProblem.findMany({ where, orderBy: { position: 'asc' } })) {
    const problem = await leftAtRest(db, link.problemUid, event);
    if (problem) problems.push(problem);
  }

  const problem = problems.find(({ needsYou }) => needsYou) ?? problems[0];
  if (!problem) return null;

  const ended = { kind: job.kind as JobKind, state: job.state as JobOutcome };
  return {
    kind: 'jobEnded',
    job: { id: job.uid, ...ended, problemIds: problems.map(({ id }) => id) },
    problem,
    words: wordsOnJob(problem, { ...job, ...ended }),
  };
}

/** Null if work on the problem goes on, or went on after `event`: its end is then the occasion. */
async function leftAtRest(db: Rows, uid: string, event: Event): Promise<ProblemSummary | null> {
  const [problem] = await listProblems(db, { uids: [uid] });
  if (!problem || problem.working) return null;

  const later = await db.$queryRaw<unknown[]>(sql`
    SELECT 1 FROM JobProblem CROSS JOIN Event ON stream = ${streamOf('job', '')} || jobUid
    WHERE problemUid = ${uid} AND seq > ${event.seq} AND NOT arrived
      AND +type IN (SELECT value FROM json_each(${JSON.stringify(JOB_ENDINGS)}))
    UNION ALL SELECT 1 FROM Event
    WHERE stream = ${streamOfProblem({ uid })} AND seq > ${event.seq} AND NOT arrived
      AND +type = ${replyAdded.type} AND +type = ${event.type}
    LIMIT 1`);
  return later.length === 0 ? problem : null;
}
