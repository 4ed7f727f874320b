import { problemChart } from '@/machines/problem/chart';
import { eventTypesIn, subjectOf, type LoggedEvent } from '@/server/store/event';
import type { Note } from '@/server/store/generated/client';
import { sha256 } from '@/server/store/hashes';
import { claimNumber, type NumberKind } from '@/server/store/numbers';
import { on, type Projection } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import * as events from './events';

type Creating = LoggedEvent<{ uid: string; number: number }, never>;

type RowStart = Pick<Note, 'uid' | 'number' | 'problemUid' | 'createdAt' | 'depth'>;

/** The columns with which every numbered row of a problem starts. */
export async function rowOf(db: Rows, kind: NumberKind, event: Creating): Promise<RowStart> {
  return {
    uid: event.data.uid,
    number: await claimNumber(db, kind, event.data),
    problemUid: subjectOf(event),
    createdAt: event.at,
    depth: event.depth,
  };
}

function authorOf({ actor, authority }: Creating): { author: string; authority: string } {
  return { author: actor, authority };
}

const problems = [
  on(events.problemCreated, async (db, event) =>
    db.problem.createMany({
      data: {
        uid: event.data.uid,
        number: await claimNumber(db, 'problem', event.data),
        parentUid: event.data.parent,
        createdAt: event.at,
        updatedAt: event.at,
        ...authorOf(event),
        ...event.texts,
      },
    }),
  ),
  on(events.problemEdited, (db, event) =>
    db.problem.update({ where: { uid: subjectOf(event) }, data: event.texts }),
  ),
  on(events.problemMoved, (db, event) =>
    db.problem.update({ where: { uid: subjectOf(event) }, data: { parentUid: event.data.parent } }),
  ),
  on(events.moveUndone, (db, event) =>
    db.problem.updateMany({
      where: { uid: subjectOf(event), parentUid: event.data.from },
      data: { parentUid: event.data.parent },
    }),
  ),
  on(events.problemDeleted, (db, event) =>
    db.problem.update({ where: { uid: subjectOf(event) }, data: { deletedWith: event.data.root } }),
  ),
  on(events.problemRestored, (db, event) =>
    db.problem.update({ where: { uid: subjectOf(event) }, data: { deletedWith: null } }),
  ),
];

const material = [
  on(events.alternativeAdded, async (db, event) =>
    db.alternative.createMany({
      data: {
        ...(await rowOf(db, 'alternative', event)),
        ...authorOf(event),
        ...event.texts,
        origin: event.data.origin,
      },
    }),
  ),
  on(events.alternativeEdited, (db, { data, texts }) =>
    db.alternative.update({ where: { uid: data.uid }, data: texts }),
  ),
  on(events.alternativeDeleted, (db, { data }) =>
    db.alternative.update({ where: { uid: data.uid }, data: { deleted: true } }),
  ),
  on(events.alternativeRestored, (db, { data }) =>
    db.alternative.update({ where: { uid: data.uid }, data: { deleted: false } }),
  ),
  on(events.noteAdded, async (db, event) =>
    db.note.createMany({
      data: { ...(await rowOf(db, 'contribution', event)), ...authorOf(event), ...event.texts },
    }),
  ),
  on(events.evidenceAdded, async (db, event) =>
    db.evidence.createMany({
      data: {
        ...(await rowOf(db, 'evidence', event)),
        ...authorOf(event),
        ...event.texts,
        alternativeUid: event.data.alternative,
      },
    }),
  ),
];

const selections = [
  on(events.problemSelected, async (db, event) =>
    db.selection.createMany({
      data: {
        ...(await rowOf(db, 'selection', event)),
        ...event.texts,
        alternativeUid: event.data.alternative,
        fromFinal: event.data.fromFinal,
      },
    }),
  ),
  on(events.problemDeferred, async (db, event) =>
    db.selection.createMany({
      data: { ...(await rowOf(db, 'selection', event)), ...event.texts, fromFinal: false },
    }),
  ),
];

const approvals = [events.problemApproved, events.approvalAmended].map((eventType) =>
  on<Creating['data'] & { digest?: string }, 'brief' | 'note' | 'quotes'>(
    eventType,
    async (db, event, stateOf) => {
      const { selection } = (await stateOf(problemChart)).context;
      await db.approval.createMany({
        data: {
          ...(await rowOf(db, 'approval', event)),
          selectionUid: selection?.uid ?? '',
          eventId: event.id,
          // Rows that were made from an early version have the digest that it recorded.
          digest: event.data.digest ?? sha256(event.texts.brief),
          note: event.texts.note,
        },
      });
    },
  ),
);

export const problemsProjection: Projection = {
  stream: 'problem',
  events: eventTypesIn(events),
  charts: [problemChart],
  projectors: [...problems, ...material, ...selections, ...approvals],
  async clear(db, problemUid) {
    const own = { where: { problemUid } };
    await db.problem.deleteMany({ where: { uid: problemUid } });
    await db.alternative.deleteMany(own);
    await db.note.deleteMany(own);
    await db.evidence.deleteMany(own);
    await db.selection.deleteMany(own);
    await db.approval.deleteMany(own);
  },
};
