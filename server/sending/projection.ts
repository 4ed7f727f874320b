import type { z } from 'zod';
import { rowOf } from '@/server/problems/projection';
import { eventTypesIn, subjectOf, type LoggedEvent } from '@/server/store/event';
import type { Prisma, Sending } from '@/server/store/generated/client';
import { on, type Projection } from '@/server/store/projection';
import type { Changes, Rows } from '@/server/store/rows';
import * as events from './events';

type AboutSending = LoggedEvent<{ uid: string }, never>;
type Start = LoggedEvent<z.infer<typeof events.sendingStarted.data>, never>;

const course = [
  on(events.sendingStarted, async (db, event) =>
    db.sending.createMany({ data: await started(db, event) }),
  ),
  on(events.sendingCheckpointed, (db, event) =>
    update(db, event, {
      checkpointEventId: event.id,
      inCopy: event.data.inCopy,
      branch: event.texts.branch || null,
      commitId: event.texts.commit || null,
    }),
  ),
  on(events.sendingReported, (db, event) =>
    update(db, event, { reportEventId: event.id, agentSucceeded: event.data.succeeded }),
  ),
  on(events.changesRecorded, (db, event) => update(db, event, { changesEventId: event.id })),

  // A sending by hand gets its job only now: the one that takes its diff and runs its checks.
  on(events.sendingEnded, async (db, event) => {
    const { at: endedAt, correlation: jobUid, data } = event;
    await update(db, event, { outcome: data.outcome, endedAt, jobUid });
    await refreshSentAt(db, event);
  }),
  on(events.filesRestored, async (db, event) => {
    const { undo, whole } = event.data;
    const restored = { reverted: whole && !undo, partlyReverted: !whole };
    await update(db, event, { ...restored, restoreEventId: event.id });
    await refreshSentAt(db, event);
  }),
  on(events.filesApplied, async (db, event) => {
    await update(db, event, { appliedEventId: event.id, obstaclesEventId: null, discarded: false });
    await db.sending.updateMany({
      where: { uid: event.data.uid, problemUid: subjectOf(event), outcome: { not: null } },
      data: { outcome: 'sent' },
    });
    await refreshSentAt(db, event);
  }),
  on(events.filesNotApplied, (db, event) => update(db, event, { obstaclesEventId: event.id })),
  on(events.filesDiscarded, (db, event) =>
    update(db, event, { discarded: true, carriedOver: event.data.carriedOver }),
  ),
];

const findings = [
  on(events.sendingChecked, async (db, { id, data: { uid, ...result }, texts }) => {
    if (!(await db.sending.count({ where: { uid } }))) return;
    await db.sendingCheck.createMany({
      data: { eventId: id, sendingUid: uid, ...result, ...texts },
    });
  }),
  on(events.lineCommented, (db, event) =>
    remark(db, event, {
      ...event.texts,
      kind: 'comment',
      author: event.actor,
      line: event.data.line,
      removed: event.data.removed,
    }),
  ),
  on(events.commentWithdrawn, (db, { data }) =>
    db.sendingRemark.deleteMany({
      where: { eventId: data.comment, sendingUid: data.uid, kind: 'comment' },
    }),
  ),
  on(events.reviewAsked, (db, event) =>
    remark(db, event, {
      kind: 'asked',
      author: event.data.reviewer,
      body: event.correlation ?? '',
    }),
  ),
  on(events.reviewFailed, (db, event) =>
    remark(db, event, {
      kind: 'notReviewed',
      author: event.data.reviewer,
      body: event.texts.reason,
    }),
  ),
  on(events.sendingCompared, async (db, event) => {
    if (!(await db.sending.count({ where: { uid: event.data.uid } }))) return;
    await db.sendingComparison.createMany({
      data: {
        eventId: event.id,
        sendingUid: event.data.uid,
        reviewer: event.actor,
        answer: event.texts.answer,
        truncated: event.data.truncated,
        createdAt: event.at,
        depth: event.depth,
      },
    });
  }),
];

/**
 * A sending that a merge has overtaken decides nothing, but it changed files all the same, so it
 * keeps its row. No chart will let it be ended, so it counts as interrupted unless it had ended.
 */
const overtaken = [
  on(events.sendingStarted, async (db, event) => {
    // An import that is refused only repeats what another copy imported.
    if (event.channel === 'import') return;

    const ending = { overtaken: true, outcome: 'interrupted', endedAt: event.at };
    await db.sending.createMany({ data: { ...(await started(db, event)), ...ending } });
  }),
  on(events.sendingEnded, (db, event) =>
    db.sending.updateMany({
      where: { uid: event.data.uid, problemUid: subjectOf(event), overtaken: true },
      data: { outcome: event.data.outcome, endedAt: event.at, jobUid: event.correlation },
    }),
  ),
];

export const sendingProjection: Projection = {
  stream: 'problem',
  events: eventTypesIn(events),
  projectors: [...course, ...findings],
  whenRefused: overtaken,
  async clear(db, problemUid) {
    const sendings = problemUid ? await db.sending.findMany({ where: { problemUid } }) : undefined;
    const where = { sendingUid: { in: sendings?.map(({ uid }) => uid) } };
    await db.sending.deleteMany({ where: { problemUid } });
    await db.sendingCheck.deleteMany({ where });
    await db.sendingComparison.deleteMany({ where });
    await db.sendingRemark.deleteMany({ where });
  },
};

async function started(db: Rows, event: Start): Promise<Prisma.SendingCreateInput> {
  const { approval, batch, position, byHand, agent, plannedChecks } = event.data;
  return {
    ...(await rowOf(db, 'sending', event)),
    approvalUid: approval,
    batch,
    position,
    byHand,
    agent,
    plannedChecks,
    jobUid: event.correlation,
    startEventId: event.id,
  };
}

/** An imported start may not have been applied, and then there is no row. */
function update(db: Rows, event: AboutSending, data: Changes<Sending>): Promise<unknown> {
  return db.sending.updateMany({
    where: { uid: event.data.uid, problemUid: subjectOf(event) },
    data,
  });
}

async function remark(
  db: Rows,
  { id: eventId, data: { uid }, depth }: AboutSending,
  said: Omit<Prisma.SendingRemarkCreateInput, 'eventId' | 'sendingUid' | 'depth'>,
): Promise<void> {
  if (await db.sending.count({ where: { uid } }))
    await db.sendingRemark.createMany({ data: { ...said, eventId, sendingUid: uid, depth } });
}

/** An approval counts as sent for as long as one of its deliveries stands. */
async function refreshSentAt(db: Rows, event: AboutSending): Promise<void> {
  const problemUid = subjectOf(event);
  const sending = await db.sending.findUnique({ where: { uid: event.data.uid, problemUid } });
  if (!sending) return;

  const { approvalUid } = sending;
  const standing = await db.sending.findFirst({
    where: { problemUid, approvalUid, outcome: 'sent', reverted: false, overtaken: false },
    orderBy: { depth: 'desc' },
  });
  await db.approval.updateMany({
    where: { uid: approvalUid },
    data: { sentAt: standing?.endedAt ?? null },
  });
}
