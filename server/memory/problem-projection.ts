import { problemChart, problemTags, type ProblemState } from '@/machines/problem/chart';
import { restsOn } from '@/machines/problem/context';
import { roundChart } from '@/machines/round/chart';
import { withRealNames } from '@/server/debate/aliases';
import * as problemEvents from '@/server/problems/events';
import { OLDEST_FIRST } from '@/server/problems/record';
import { fromJson } from '@/server/store/db';
import { eventTypesIn, subjectOf, type LoggedEvent } from '@/server/store/event';
import type { ProblemMemory } from '@/server/store/generated/client';
import { toLoggedEvent } from '@/server/store/log';
import { on, type Projection, type StateOf } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import * as events from './problem-events';
import { addSuccession } from './succession-rows';
import { DEFAULT_DOMAIN, type RecordEvidence } from './types';

/** The record keeps the words that were approved, whatever is edited afterwards. */
async function recordApproval(
  db: Rows,
  event: LoggedEvent<unknown, 'quotes'>,
  stateOf: StateOf,
): Promise<void> {
  const uid = subjectOf(event);
  const { selection } = (await stateOf(problemChart)).context;
  const problem = await db.problem.findUniqueOrThrow({ where: { uid } });
  const chosen = await db.alternative.findUnique({ where: { uid: selection?.alternative ?? '' } });
  const memory = await db.problemMemory.findUnique({ where: { problemUid: uid } });

  const row = {
    kind: 'problem',
    number: problem.number,
    voice: 'person',
    author: event.actor,
    status: 'active',
    domain: memory?.domain ?? DEFAULT_DOMAIN,
    title: problem.title,
    text: chosen?.title ?? '',
    answer: chosen?.title ?? '',
    validated: true,
    constraints: JSON.stringify(await constraintsOf(db, uid, stateOf)),
    evidence: JSON.stringify(await evidenceOf(db, event)),
    date: event.at,
    eventId: event.id,
  };
  await db.decisionRecord.upsert({
    where: { uid },
    create: { uid, createdAt: event.at, ...row },
    update: row,
  });
}

/** An addendum to a decision that has changed approves the whole of it anew, on the same evidence. */
async function recordAmendment(
  db: Rows,
  event: LoggedEvent<{ basis: string[] | null }, 'quotes'>,
  stateOf: StateOf,
): Promise<void> {
  const record = await db.decisionRecord.findUnique({ where: { uid: subjectOf(event) } });
  if (!record || !event.data.basis) return;

  const recorded = await db.event.findUniqueOrThrow({ where: { id: record.eventId } });
  const { basis } = toLoggedEvent(recorded).data as { basis: string[] };
  if (restsOn((await stateOf(problemChart)).context, basis)) return;
  await recordApproval(db, { ...event, texts: { quotes: record.evidence } }, stateOf);
}

/** The limits that the person set: standing rulings, answers and notes. */
async function constraintsOf(db: Rows, problemUid: string, stateOf: StateOf): Promise<string[]> {
  const { context } = await stateOf(roundChart);
  const own = { where: { problemUid }, orderBy: OLDEST_FIRST };
  const standing = new Set(context.points.map(({ ruling }) => ruling));
  const rulings = await db.ruling.findMany(own);
  const answers = new Map(
    (await db.answer.findMany(own))
      .filter(({ withdrawn }) => !withdrawn)
      .map((row) => [row.questionUid, row]),
  );
  const notes = await db.note.findMany(own);

  return [
    ...rulings
      .filter(({ uid, side }) => standing.has(uid) && side !== 'answer')
      .map(({ side, body }) => (side === 'own' ? body : withRealNames(context, body))),
    ...[...answers.values()].map(
      ({ question, body }) => `${withRealNames(context, question)} ${body}`,
    ),
    ...notes.filter(({ authority }) => authority === 'person').map(({ body }) => body),
  ];
}

/** An imported approval checked no quotes, so the problem's own evidence stands in. */
async function evidenceOf(
  db: Rows,
  event: LoggedEvent<unknown, 'quotes'>,
): Promise<RecordEvidence[]> {
  const checked = fromJson<RecordEvidence[]>(event.texts.quotes);
  if (checked.length > 0 || event.channel !== 'import') return checked;

  const where = { problemUid: subjectOf(event) };
  const rows = await db.evidence.findMany({ where, orderBy: OLDEST_FIRST });
  return rows.map(({ quote, source }) => ({ quote, source, check: null }));
}

async function remember(
  db: Rows,
  event: { stream: string },
  change: Partial<Omit<ProblemMemory, 'problemUid'>>,
): Promise<void> {
  const problemUid = subjectOf(event);
  await db.problemMemory.upsert({
    where: { problemUid },
    create: { problemUid, ...change },
    update: change,
  });
}

function statusOf({ value, context }: ProblemState): string {
  if (context.deleted) return 'deleted';
  if (value === 'superseded') return 'superseded';
  return problemTags.has(value, 'inForce') ? 'active' : 'undecided';
}

const CHOICES = [
  problemEvents.problemSelected,
  problemEvents.problemDeferred,
  problemEvents.problemReopened,
];

/** These can concern a record whose problem has no approval any more. */
const AFTER_APPROVAL = new Set(
  [...CHOICES, problemEvents.problemDeleted, problemEvents.problemRestored].map(({ type }) => type),
);

const projectors = [
  on(problemEvents.problemApproved, recordApproval),
  on(problemEvents.approvalAmended, recordAmendment),

  on(events.domainSet, async (db, event) => {
    await remember(db, event, event.texts);
    await db.decisionRecord.updateMany({ where: { uid: subjectOf(event) }, data: event.texts });
  }),
  on(events.revisitOpened, (db, event) =>
    remember(db, event, { revisitsUid: event.data.predecessor }),
  ),
  on(events.predecessorsChosen, (db, event) =>
    remember(db, event, { displaces: JSON.stringify(event.data.predecessors) }),
  ),
  on(events.problemSuperseded, (db, event) => {
    const uid = subjectOf(event);
    const successorUid = event.data.successor;
    return addSuccession(db, { ownerUid: uid, predecessorUid: uid, successorUid });
  }),
  on(events.problemReinstated, (db, event) =>
    db.succession.deleteMany({ where: { ownerUid: subjectOf(event) } }),
  ),

  on(events.deferralDated, async (db, event, stateOf) => {
    const { value, context } = await stateOf(problemChart);
    const { deferral, returnsOn } = event.data;
    const isPresent = value === 'deferred' && context.selection?.uid === deferral;
    if (isPresent) await remember(db, event, { returnsOn });
  }),
  ...CHOICES.map((choice) =>
    on<unknown, string>(choice, (db, event) =>
      db.problemMemory.updateMany({
        where: { problemUid: subjectOf(event) },
        data: { returnsOn: null },
      }),
    ),
  ),
];

/** Comes after the projections of problems and debate, whose rows it reads. */
export const problemMemoryProjection: Projection = {
  stream: 'problem',
  events: eventTypesIn(events),
  projectors,

  async afterEach(db, event, stateOf) {
    const state = await stateOf(problemChart);
    if (!state.context.approval && !AFTER_APPROVAL.has(event.type)) return;

    const data = { status: statusOf(state) };
    await db.decisionRecord.updateMany({ where: { uid: subjectOf(event) }, data });
  },

  async clear(db, uid) {
    await db.decisionRecord.deleteMany({ where: { uid } });
    await db.succession.deleteMany({ where: { ownerUid: uid } });
    await db.problemMemory.deleteMany({ where: { problemUid: uid } });
  },
};
