import { initialState, type Chart, type ChartState } from '@/machines/chart';
import { problemChart } from '@/machines/problem/chart';
import { roundChart } from '@/machines/round/chart';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import type { DecisionRecord } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { replay } from '@/server/store/snapshots';

type Place = { id: string; stream: string; depth: number };

/**
 * A record's problem as it stood when it was approved. The debate can go on afterwards, and a sent
 * problem can be edited, but neither is what the person decided on.
 */
export async function dossierAsApproved(db: Rows, record: DecisionRecord): Promise<Dossier> {
  const now = await loadDossier(db, record.number);
  const approved = await db.event.findUniqueOrThrow({
    where: { id: record.eventId },
    select: { id: true, stream: true, depth: true },
  });

  const earlier = <Row extends { depth: number }>(rows: Row[]): Row[] =>
    rows.filter(({ depth }) => depth < approved.depth);
  const state = await stateAt(db, problemChart, approved);
  const round = await stateAt(db, roundChart, approved);
  const { textEventId, selection, approval } = state.context;
  const analyses = earlier(now.analyses);
  const alternatives = await alternativesIn(db, state.context.alternatives);
  const replies = earlier([...now.replies, ...now.withdrawnReplies]);
  const wasCounted = (reply: { uid: string }): boolean =>
    round.context.replies.some(({ uid }) => uid === reply.uid);

  return {
    ...now,
    state,
    round,
    problem: {
      ...now.problem,
      title: await textOf(db, textEventId, 'title'),
      context: await textOf(db, textEventId, 'context'),
    },
    alternatives,
    selected: alternatives.find(({ uid }) => uid === selection?.alternative) ?? null,
    selection: await db.selection.findUnique({ where: { uid: selection?.uid ?? '' } }),
    approval: await db.approval.findUnique({ where: { uid: approval?.uid ?? '' } }),
    analyses,
    latest: analyses.at(-1) ?? null,
    replies: replies.filter(wasCounted),
    withdrawnReplies: replies.filter((reply) => !wasCounted(reply)),
    placements: earlier(now.placements),
    rulings: earlier(now.rulings),
    answers: earlier(now.answers),
    notes: earlier(now.notes),
    evidence: earlier(now.evidence),
    disagreements: now.disagreements.flatMap((row) => {
      const then = round.context.disagreements.find(({ uid }) => uid === row.uid);
      if (!then) return [];
      return then.closed ? row : { ...row, resolution: null, note: '' };
    }),
  };
}

async function stateAt<State extends ChartState>(
  db: Rows,
  chart: Chart<State>,
  { id, stream, depth }: Place,
): Promise<State> {
  const history = await replay(db, chart, stream);
  const last = history.findLast(({ event }) => event.depth < depth || event.id === id);
  return last?.state ?? initialState(chart);
}

/** Each in the words that the chart's event gave it. */
async function alternativesIn(
  db: Rows,
  known: Dossier['state']['context']['alternatives'],
): Promise<Dossier['alternatives']> {
  const alternatives = [];
  for (const { uid, eventId } of known.filter(({ deleted }) => !deleted)) {
    alternatives.push({
      ...(await db.alternative.findUniqueOrThrow({ where: { uid } })),
      title: await textOf(db, eventId, 'title'),
      description: await textOf(db, eventId, 'description'),
      deleted: false,
    });
  }
  return alternatives;
}
