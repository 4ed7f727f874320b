import * as debate from '@/server/debate/events';
import type { Analysis } from '@/server/reading/proposals/types';
import * as problems from '@/server/problems/events';
import { OLDEST_FIRST } from '@/server/problems/record';
import { fromJson } from '@/server/store/db';
import { subjectOf } from '@/server/store/event';
import { on, type Projection } from '@/server/store/projection';
import {
  addDocuments,
  inSlot,
  joined,
  replaceDocuments,
  wording,
  type Document,
} from './documents';
import { decisionsShown, precedentsSent } from './events';

const material = [
  on(problems.problemCreated, (db, event) => {
    const { title, context: body } = event.texts;
    return addDocuments(db, event, 'problem', { kind: 'problem', title, body });
  }),
  on(problems.problemEdited, (db, event) => {
    const data = wording(event.texts.title, event.texts.context);
    return db.searchDocument.updateMany({ ...inSlot(event, 'problem'), data });
  }),
  on(problems.alternativeAdded, (db, event) => {
    const { title, description: body } = event.texts;
    return addDocuments(db, event, event.data.uid, { kind: 'alternative', title, body });
  }),
  on(problems.alternativeEdited, (db, event) => {
    const data = wording(event.texts.title, event.texts.description);
    return db.searchDocument.updateMany({ ...inSlot(event, event.data.uid), data });
  }),
  on(problems.alternativeDeleted, (db, event) =>
    db.searchDocument.updateMany({ ...inSlot(event, event.data.uid), data: { hidden: true } }),
  ),
  on(problems.alternativeRestored, (db, event) =>
    db.searchDocument.updateMany({ ...inSlot(event, event.data.uid), data: { hidden: false } }),
  ),
  on(problems.noteAdded, (db, event) =>
    addDocuments(db, event, event.data.uid, { kind: 'note', body: event.texts.body }),
  ),
  on(problems.evidenceAdded, (db, event) => {
    const body = joined(event.texts.source, event.texts.quote);
    return addDocuments(db, event, event.data.uid, { kind: 'evidence', body });
  }),
];

const discussion = [
  // Each round restates the one before, so only the latest is kept.
  on(debate.analysisRecorded, (db, event) =>
    replaceDocuments(db, event, 'analysis', ...partsOf(fromJson<Analysis>(event.texts.analysis))),
  ),
  on(debate.questionAnswered, (db, event) => {
    const body = joined(event.texts.question, event.texts.body);
    return replaceDocuments(db, event, `answer:${event.data.question}`, { kind: 'answer', body });
  }),
  on(debate.replyAdded, (db, event) => {
    const { uid, reviewer: author } = event.data;
    return addDocuments(db, event, uid, { kind: 'reply', body: event.texts.body, author });
  }),
  on(debate.replyMoved, (db, event) => {
    const { reply, reviewer: author } = event.data;
    return db.searchDocument.updateMany({ ...inSlot(event, reply), data: { author } });
  }),
  on(debate.replyWithdrawn, (db, event) =>
    db.searchDocument.updateMany({ ...inSlot(event, event.data.reply), data: { hidden: true } }),
  ),
];

/** What the person has taken back or replaced must not be found as their word. */
const decisions = [
  on(debate.pointRuled, (db, event) => {
    const { body } = event.texts;
    return replaceDocuments(db, event, `ruling:${event.data.key}`, { kind: 'ruling', body });
  }),
  on(debate.rulingWithdrawn, (db, event) =>
    db.searchDocument.deleteMany(inSlot(event, `ruling:${event.data.key}`)),
  ),
  on(debate.disagreementResolved, (db, event) =>
    replaceDocuments(db, event, event.data.uid, { kind: 'ruling', body: event.texts.note }),
  ),
  on(debate.disagreementReopened, (db, event) =>
    db.searchDocument.deleteMany(inSlot(event, event.data.uid)),
  ),
  on(debate.answerWithdrawn, async (db, event) => {
    const { question: questionUid, only } = event.data;
    const slot = `answer:${questionUid}`;
    await db.searchDocument.deleteMany(inSlot(event, slot));
    if (!only) return;

    const where = { problemUid: subjectOf(event), questionUid, withdrawn: false };
    const answers = await db.answer.findMany({ where, orderBy: OLDEST_FIRST });
    const earlier = answers.findLast(({ uid }) => uid !== only);
    if (earlier)
      await addDocuments(db, event, slot, {
        kind: 'answer',
        body: joined(earlier.question, earlier.body),
      });
  }),
  on(problems.problemSelected, (db, event) =>
    replaceDocuments(db, event, 'selection', { kind: 'rationale', body: event.texts.rationale }),
  ),
  on(problems.problemDeferred, (db, event) =>
    replaceDocuments(db, event, 'selection', { kind: 'rationale', body: event.texts.rationale }),
  ),
  on(problems.problemReopened, (db, event) =>
    db.searchDocument.deleteMany(inSlot(event, 'selection')),
  ),
  on(problems.reopeningUndone, async (db, event) => {
    const selection = await db.selection.findUnique({ where: { uid: event.data.selection } });
    await addDocuments(db, event, 'selection', {
      kind: 'rationale',
      body: selection?.rationale ?? '',
    });
  }),
  on(problems.problemApproved, (db, event) =>
    replaceDocuments(db, event, 'approval', { kind: 'note', body: event.texts.note }),
  ),
  on(problems.approvalAmended, (db, event) =>
    addDocuments(db, event, 'approval', { kind: 'note', body: event.texts.note }),
  ),
];

function partsOf({ summary, solution, alternatives, points, openPoints }: Analysis): Document[] {
  const positions = points.map(({ topic, primary }) => `${topic}: ${primary}`);

  return [
    { kind: 'analysis', body: joined(summary, positions, openPoints) },
    ...[solution, ...alternatives].map(({ title, description }) => ({
      kind: 'alternative' as const,
      title,
      body: description,
    })),
  ];
}

export const problemSearchProjection: Projection = {
  stream: 'problem',
  events: [precedentsSent, decisionsShown],
  projectors: [...material, ...discussion, ...decisions],
  clear: (db, subjectUid) =>
    db.searchDocument.deleteMany({ where: { subjectKind: 'problem', subjectUid } }),
};
