import { problemChart } from '@/machines/problem/chart';
import type { Db } from '@/server/store/db';
import { subjectOf, type LoggedEvent } from '@/server/store/event';
import { toLoggedEvent } from '@/server/store/log';
import { replay } from '@/server/store/snapshots';
import { refusalSource } from '../../refusals';
import { scopeOf, type Subject } from '../../scope';
import type { Reading, Scope } from '../../source';
import { subjectsOf } from '../../subjects';
import type { AcmEntry, Fact } from './entry';
import { GUARDED, guardsOf, type History } from './guards';
import { PLANS } from './plans';
import { POLICIES, policyDecision } from './policies';
import { TASKS } from './tasks';

const EVENTS_PER_PAGE = 200;

const MAPPINGS = new Map([...PLANS, ...TASKS, ...POLICIES].map((each) => [each.type, each]));

export interface AcmPage {
  entries: AcmEntry[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: number | null;
}

/** In the log's order. The last page ends with the refusals, which are no events. */
export async function acmPage(
  reading: Reading,
  query: Subject & { after: number },
): Promise<AcmPage> {
  const { db } = reading;
  const scope = await scopeOf(db, query);
  const stored = await db.event.findMany({
    where: { seq: { gt: query.after }, stream: scope ? { in: scope.streams } : undefined },
    orderBy: { seq: 'asc' },
    take: EVENTS_PER_PAGE,
  });
  const subjects = await subjectsOf(db, [...new Set(stored.map(({ stream }) => stream))]);
  const histories = new Map<string, History>();

  const entries: AcmEntry[] = [];
  for (const row of stored) {
    // An entry names the version that was recorded, so that it is the same in every release.
    const event = { ...toLoggedEvent(row), version: row.version };
    const facts = await factsOf(db, event, row.applied, histories);
    const problemId = subjects.get(event.stream)?.problemId ?? null;
    entries.push(...facts.map((fact, index) => entryOf(event, problemId, fact, index)));
  }

  const reached = stored[EVENTS_PER_PAGE - 1]?.seq;
  if (reached !== undefined) return { entries, next: reached };
  return { entries: [...entries, ...(await refusals(reading, scope))], next: null };
}

async function factsOf(
  db: Db,
  event: LoggedEvent,
  applied: boolean,
  histories: Map<string, History>,
): Promise<Fact[]> {
  const own = applied ? ((await MAPPINGS.get(event.type)?.factsOf(event, db)) ?? []) : [];
  if (!GUARDED.includes(event.type)) return own;

  const history = histories.get(event.stream) ?? (await replay(db, problemChart, event.stream));
  histories.set(event.stream, history);
  const guards = guardsOf(event, history);
  if (applied) return [...guards, ...own];

  const rationale = 'It came from another copy of the ledger, and the chart could not take it.';
  return [...guards, policyDecision({ policy: event.type, verdict: 'deny', rationale })];
}

function entryOf(
  event: LoggedEvent,
  problemId: number | null,
  fact: Fact,
  index: number,
): AcmEntry {
  const { id, at, actor, authority, channel, stream, correlation = null } = event;
  const jobId = stream.startsWith('job:') ? subjectOf(event) : correlation;

  return {
    id: `${id}-${index + 1}`,
    timestamp: new Date(at).toISOString(),
    type: fact.type,
    version: 'v0.5',
    actor,
    correlationId: correlationOf(problemId),
    payload: { ...fact.payload, eventId: id, jobId, authority, channel },
  };
}

async function refusals(reading: Reading, scope: Scope | null): Promise<AcmEntry[]> {
  const head = await refusalSource.head(reading);
  const range = { after: 0, before: head + 1, limit: head };
  const rows = await refusalSource.read(reading, {
    scope,
    withoutMe: false,
    order: 'asc',
    ...range,
  });

  return rows.map(({ row: { id, at, reason, problemId, authority, channel, count } }) => {
    const { type, payload } = policyDecision({
      policy: 'authority',
      verdict: 'deny',
      rationale: reason,
    });
    return {
      id,
      timestamp: at,
      type,
      version: 'v0.5',
      correlationId: correlationOf(problemId),
      payload: { ...payload, authority, channel, count },
    };
  });
}

function correlationOf(problemId: number | null): string | undefined {
  return problemId === null ? undefined : `problem-${problemId}`;
}
