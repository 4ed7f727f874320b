import {
  disagreementsOn,
  isSettled,
  isStanding,
  latestStancesOn,
  objectionBehind,
  reviewersOwing,
  unsettledPoints,
} from '@/machines/round/board';
import type { Point, RoundContext } from '@/machines/round/context';
import { boardMoved } from '@/machines/cycle/situation';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { analysisView } from '@/server/debate/views/analysis';
import { withRealNames } from '@/server/debate/aliases';
import { textOfPoint } from '@/server/debate/statements';
import { stanceEntriesOn } from '@/server/debate/views/history';
import { endsOfRounds, progressByRound, type RoundProgress } from '@/server/debate/views/rounds';
import { headline } from '@/server/reading/proposals/fields';
import { unclearPassagesOf } from '@/server/debate/unclear';
import { runsOn } from '@/server/jobs/queries';
import { sumUsage, type UsageTotal } from '@/server/jobs/usage';
import type { Rows } from '@/server/store/rows';

export interface DebateProgress {
  rounds: (RoundProgress & { usage: UsageTotal })[];
  /** Points are still unsettled, and the last round left the board as it was. */
  stalled: boolean;
  /** What no further round can settle. */
  forThePerson: { key: string | null; subject: string; why: string }[];
}

/** The facts behind "is another round worth it?". */
export async function debateProgress(db: Rows, problemId: number): Promise<DebateProgress> {
  const dossier = await loadDossier(db, problemId);
  const endOf = await endsOfRounds(db, dossier);
  const runs = await runsOn(db, dossier.problem.uid);

  const rounds = progressByRound(dossier, endOf).map((progress) => ({
    ...progress,
    usage: sumUsage(runs.filter(({ round }) => round === progress.round)),
  }));
  return { rounds, stalled: hasStalled(dossier, endOf), forThePerson: forThePerson(dossier) };
}

function hasStalled({ round: { context } }: Dossier, endOf: Map<number, RoundContext>): boolean {
  const before = context.analyses.length > 1 && endOf.get(context.analyses.length - 1);
  if (!before || reviewersOwing(context).length > 0) return false;
  return unsettledPoints(context).length > 0 && !boardMoved(before, context);
}

function forThePerson(dossier: Dossier): DebateProgress['forThePerson'] {
  const questions = dossier.latest ? analysisView(dossier, dossier.latest).questions : [];
  const unanswered = questions
    .filter(({ status }) => status === 'waiting')
    .map(({ question }) => ({ key: null, subject: question, why: 'The primary asks you.' }));

  const points = dossier.round.context.points.flatMap((point) => {
    const why = whyOnlyThePerson(dossier, point);
    const subject = withRealNames(dossier.round.context, textOfPoint(dossier, point.key).topic);
    return why ? { key: point.key, subject, why } : [];
  });
  const unclear = unclearPassagesOf(dossier).map(({ key, text, reviewer }) => ({
    key,
    subject: headline(text),
    why: `These words of ${reviewer} are unclear, and wait for you to place them.`,
  }));
  return [...unanswered, ...unclear, ...points];
}

function whyOnlyThePerson(dossier: Dossier, point: Point): string | null {
  const { context } = dossier.round;
  const open = disagreementsOn(context, point).filter(({ closed }) => closed === null);
  const standing = open.filter((each) => isStanding(context, each));
  const repeating = stanceEntriesOn(dossier, point.key).find(
    ({ repeated, replyUid }) =>
      repeated && standing.some((each) => objectionBehind(context, each) === replyUid),
  );

  if (repeating)
    return `${repeating.reviewer} has repeated its objection, and the primary has not moved.`;
  if (standing.length > 0) {
    return `Only you can close the objection from ${standing.map(({ reviewer }) => reviewer).join(' and ')}.`;
  }
  if (open[0])
    return `${open[0].reviewer} withdrew its objection, which waits for you to close it.`;
  if (isSettled(context, point)) return null;
  if (point.dropped && point.raised)
    return `${point.raised.by} raised it, and the primary left it out.`;

  const stances = latestStancesOn(context, point.key);
  const cannotTell = stances.every(
    ({ stance, round }) => stance === 'UNSURE' && round >= (point.since ?? 0),
  );
  return stances.length > 0 && cannotTell ? 'No reviewer could judge it.' : null;
}
