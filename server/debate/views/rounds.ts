import { isSettled, statusOf, type PointStatus } from '@/machines/round/board';
import { roundChart } from '@/machines/round/chart';
import { emptyRound, type RoundContext } from '@/machines/round/context';
import { streamOfProblem } from '@/server/problems/find';
import type { Rows } from '@/server/store/rows';
import { replay } from '@/server/store/snapshots';
import type { Dossier } from '../dossier';
import { stanceEntriesOn } from './history';

/** What one analysis, and everything up to the next, did to the board. Lists hold point keys. */
export interface RoundProgress {
  round: number;
  opened: string[];
  settled: string[];
  /** The primary changed its position. */
  moved: string[];
  flipped: string[];
  repeated: string[];
  replies: number;
  /** The board as the round left it, without the points that were dropped and forgotten. */
  counts: Record<PointStatus, number>;
}

/** The board as each round left it. */
export async function endsOfRounds(db: Rows, dossier: Dossier): Promise<Map<number, RoundContext>> {
  const history = await replay(db, roundChart, streamOfProblem(dossier.problem));
  return new Map(history.map(({ state: { context } }) => [context.analyses.length, context]));
}

export function progressByRound(
  dossier: Dossier,
  endOf: Map<number, RoundContext>,
): RoundProgress[] {
  const stances = dossier.round.context.points.flatMap(({ key }) => stanceEntriesOn(dossier, key));

  return dossier.analyses.map(({ round, moved }) => {
    const before = endOf.get(round - 1) ?? emptyRound;
    const after = endOf.get(round) ?? emptyRound;
    const existed = new Set(before.points.map(({ key }) => key));
    const wasSettled = standingOf(before).settled;
    const { settled, counts } = standingOf(after);
    const inRound = stances.filter((entry) => entry.round === round);

    return {
      round,
      opened: after.points.map(({ key }) => key).filter((key) => !existed.has(key)),
      settled: settled.filter((key) => !wasSettled.includes(key)),
      moved: moved.filter((key) => existed.has(key)),
      flipped: distinctKeys(inRound.filter(({ flip }) => flip)),
      repeated: distinctKeys(inRound.filter(({ repeated }) => repeated)),
      replies: dossier.round.context.replies.filter((reply) => reply.round === round).length,
      counts,
    };
  });
}

type Standing = Pick<RoundProgress, 'settled' | 'counts'>;

/** A replay gives the same contexts again for the rounds that are over. */
const standings = new WeakMap<RoundContext, Standing>();

function standingOf(context: RoundContext): Standing {
  const standing = standings.get(context) ?? {
    settled: context.points.filter((point) => isSettled(context, point)).map(({ key }) => key),
    counts: countByStatus(context),
  };
  standings.set(context, standing);
  return standing;
}

function distinctKeys(entries: { key: string }[]): string[] {
  return [...new Set(entries.map(({ key }) => key))];
}

function countByStatus(context: RoundContext): Record<PointStatus, number> {
  const counts = { open: 0, disputed: 0, agreed: 0, decided: 0 };
  for (const point of context.points) {
    const status = statusOf(context, point);
    if (status === 'open' && isSettled(context, point)) counts.decided += point.dropped ? 0 : 1;
    else counts[status] += 1;
  }
  return counts;
}
