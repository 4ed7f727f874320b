import { nextStep, waitsIn } from '@/machines/next-step';
import { problemChart } from '@/machines/problem/chart';
import { openDisagreements } from '@/machines/round/board';
import { roundChart } from '@/machines/round/chart';
import { mattersToSettle } from '@/machines/round/to-settle';
import { rowOf } from '@/server/problems/projection';
import { OLDEST_FIRST } from '@/server/problems/record';
import { fromJson } from '@/server/store/db';
import { eventTypesIn, subjectOf, type LoggedEvent } from '@/server/store/event';
import type { Prompt } from '@/server/store/generated/client';
import { on, type Projection } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import { disagreementProjectors } from './disagreement-rows';
import type { Correction } from './dossier';
import * as events from './events';

type Columns = Pick<Prompt, 'problemUid' | 'eventId' | 'createdAt' | 'depth'>;

/** What a row without a number takes from its event. */
function columnsOf(event: LoggedEvent<unknown, never>): Columns {
  const { id: eventId, at: createdAt, depth } = event;
  return { problemUid: subjectOf(event), eventId, createdAt, depth };
}

const primary = [
  on(events.promptIssued, (db, event) => {
    const { uid, stage, byHand, consumed, asOf } = event.data;
    const coverage = JSON.stringify({ consumed, asOf });
    return db.prompt.createMany({ data: { ...columnsOf(event), uid, stage, byHand, coverage } });
  }),
  on(events.outputStored, async (db, event) =>
    db.output.createMany({
      data: {
        ...(await rowOf(db, 'contribution', event)),
        eventId: event.id,
        stage: event.data.stage,
        promptUid: event.data.prompt,
        runUid: event.data.run,
        author: event.actor,
      },
    }),
  ),
  on(events.analysisRecorded, async (db, event, stateOf) => {
    const { output, questions, points, repaired } = event.data;
    if (output) await db.output.updateMany({ where: { uid: output }, data: { used: true } });
    await db.analysis.createMany({
      data: {
        ...(await rowOf(db, 'contribution', event)),
        round: (await stateOf(roundChart)).context.analyses.length,
        outputUid: output,
        body: event.texts.analysis,
        warnings: event.texts.warnings,
        questions: JSON.stringify(questions),
        moved: JSON.stringify(points.filter(({ moved }) => moved).map(({ key }) => key)),
        repaired,
        author: event.actor,
      },
    });
  }),
  on(events.finalRecorded, (db, { data }) =>
    db.output.updateMany({ where: { uid: data.output }, data: { used: true } }),
  ),
];

const person = [
  on(events.questionAnswered, async (db, event) =>
    db.answer.createMany({
      data: {
        ...(await rowOf(db, 'contribution', event)),
        ...event.texts,
        questionUid: event.data.question,
        assumed: event.data.assumed,
      },
    }),
  ),
  on(events.answerWithdrawn, (db, event) =>
    db.answer.updateMany({
      where: {
        problemUid: subjectOf(event),
        questionUid: event.data.question,
        ...(event.data.only && { uid: event.data.only }),
      },
      data: { withdrawn: true },
    }),
  ),
  on(events.pointRuled, async (db, event) => {
    const { key, side, reviewer, answer: answerUid } = event.data;
    const row = await rowOf(db, 'contribution', event);
    await db.ruling.createMany({
      data: { ...row, ...event.texts, key, side, reviewer, answerUid },
    });
  }),
  on(events.rulingWithdrawn, async (db, event) => {
    const where = { problemUid: subjectOf(event), key: event.data.key };
    const last = (await db.ruling.findMany({ where, orderBy: OLDEST_FIRST })).at(-1);
    if (last) await db.ruling.update({ where: { uid: last.uid }, data: { withdrawn: true } });
  }),
  on(events.planCommented, (db, event) => {
    const { uid, analysis: analysisUid, key } = event.data;
    const { problemUid, createdAt, depth } = columnsOf(event);
    return db.planComment.createMany({
      data: { uid, problemUid, analysisUid, key, ...event.texts, createdAt, depth },
    });
  }),
  on(events.planCommentWithdrawn, (db, event) =>
    db.planComment.deleteMany({ where: { uid: event.data.uid, problemUid: subjectOf(event) } }),
  ),
  on(events.pointQueried, (db, event) =>
    db.query.createMany({ data: { ...event.data, ...event.texts, ...columnsOf(event) } }),
  ),
];

const passedQuestions = [
  on(events.questionLapsed, (db, event) => notePassed(db, event, event.data.deadlineSeconds)),
  on(events.questionOvertaken, (db, event) => notePassed(db, event, null)),
];

function notePassed(
  db: Rows,
  event: LoggedEvent<{ question: string }, 'question' | 'assumption'>,
  deadlineSeconds: number | null,
): Promise<unknown> {
  return db.passedQuestion.createMany({
    data: {
      ...columnsOf(event),
      ...event.texts,
      questionUid: event.data.question,
      deadlineSeconds,
    },
  });
}

const reviewers = [
  on(events.handoffRecorded, async (db, event) => {
    const { reviewer, analysis: analysisUid, mode, byHand, blind, asked } = event.data;
    await db.handoff.createMany({
      data: {
        ...(await rowOf(db, 'contribution', event)),
        eventId: event.id,
        reviewer,
        analysisUid,
        mode,
        byHand,
        blind,
        bytes: Buffer.byteLength(event.texts.handoff),
        seen: event.texts.seen,
        asked: JSON.stringify(asked),
      },
    });
  }),
  on(events.replyAdded, async (db, event) => {
    const { reviewer, analysis: analysisUid, run: runUid, badQuotes, raised } = event.data;
    await db.reply.createMany({
      data: {
        ...(await rowOf(db, 'contribution', event)),
        eventId: event.id,
        reviewer,
        analysisUid,
        sendingUid: event.data.sending,
        runUid,
        bytes: Buffer.byteLength(event.texts.body),
        receipt: event.texts.receipt,
        badQuotes,
        raised: raised.length,
        pasted: event.key !== undefined && runUid === null,
      },
    });
  }),
  on(events.replyCorrected, async (db, { data: { reply: uid, key, stance } }) => {
    const reply = await db.reply.findUniqueOrThrow({ where: { uid } });
    const others = fromJson<Correction[]>(reply.corrections).filter((each) => each.key !== key);
    const corrections = JSON.stringify([...others, { key, stance }]);
    await db.reply.update({ where: { uid }, data: { corrections } });
  }),
  on(events.passagePlaced, (db, event) => {
    const { reply: replyUid, as: place, key, severity, line } = event.data;
    return db.placement.createMany({
      data: {
        eventId: event.id,
        problemUid: subjectOf(event),
        replyUid,
        place,
        key,
        severity,
        line,
        words: event.texts.words,
        byPerson: event.authority === 'person',
        depth: event.depth,
      },
    });
  }),
  // The row stays, because a redaction of the reply finds the placed words by it.
  on(events.passageUnplaced, async (db, { data: { reply: replyUid, line } }) => {
    const where = { replyUid, line, undone: false };
    const last = await db.placement.findFirst({
      where,
      orderBy: [{ depth: 'desc' }, { eventId: 'desc' }],
    });
    if (last)
      await db.placement.updateMany({ where: { eventId: last.eventId }, data: { undone: true } });
  }),
  on(events.replyMoved, (db, { data: { reply: uid, reviewer, analysis: analysisUid } }) =>
    db.reply.updateMany({ where: { uid }, data: { reviewer, analysisUid } }),
  ),
  on(events.replyWithdrawn, (db, { data: { reply: uid } }) =>
    db.reply.updateMany({ where: { uid }, data: { withdrawn: true } }),
  ),
];

export const debateProjection: Projection = {
  stream: 'problem',
  events: eventTypesIn(events),
  charts: [roundChart],
  projectors: [...primary, ...person, ...passedQuestions, ...reviewers, ...disagreementProjectors],

  async afterLast(db, event, stateOf) {
    const problem = await stateOf(problemChart);
    const round = await stateOf(roundChart);
    await db.problem.updateMany({
      where: { uid: subjectOf(event) },
      data: {
        state: problem.value,
        roundState: round.value,
        nextStep: nextStep(problem, round),
        openDisagreements: openDisagreements(round.context).length,
        toSettle: mattersToSettle(round.context).filter(waitsIn(problem, round)).length,
        updatedAt: event.at,
      },
    });
  },

  async clear(db, problemUid) {
    const own = { where: { problemUid } };
    await db.prompt.deleteMany(own);
    await db.output.deleteMany(own);
    await db.analysis.deleteMany(own);
    await db.answer.deleteMany(own);
    await db.passedQuestion.deleteMany(own);
    await db.ruling.deleteMany(own);
    await db.query.deleteMany(own);
    await db.planComment.deleteMany(own);
    await db.handoff.deleteMany(own);
    await db.reply.deleteMany(own);
    await db.placement.deleteMany(own);
    await db.disagreement.deleteMany(own);
  },
};
