import { reviewersOwing, unsettledPoints } from '@/machines/round/board';
import type { RoundContext } from '@/machines/round/context';
import { boardMoved } from '@/machines/cycle/situation';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { endsOfRounds, progressByRound, type RoundProgress } from '@/server/debate/views/rounds';
import { runsOn } from '@/server/jobs/queries';
import { sumUsage, type UsageTotal } from '@/server/jobs/usage';
import type { Rows } from '@/server/store/rows';

export interface DebateProgress {
  rounds: (RoundProgress & { usage: UsageTotal })[];
  /** Points are still unsettled, and the last round left the board as it was. */
  stalled: boolean;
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
  return { rounds, stalled: hasStalled(dossier, endOf) };
}

function hasStalled({ round: { context } }: Dossier, endOf: Map<number, RoundContext>): boolean {
  const before = context.analyses.length > 1 && endOf.get(context.analyses.length - 1);
  if (!before || reviewersOwing(context).length > 0) return false;
  return unsettledPoints(context).length > 0 && !boardMoved(before, context);
}
