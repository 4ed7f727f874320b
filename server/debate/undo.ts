import { RESOLUTIONS } from '@/machines/round/events';
import { notFound } from '@/server/problems/find';
import { requireAsSeen } from '@/server/problems/seen';
import type { Transaction } from '@/server/store/store';
import { reopenDisagreement } from './disagreements';
import { loadDossier, rulingOn, type Dossier } from './dossier';
import { undoRuling, type RulingChange } from './rulings';

/** All that one choice did to the board. */
export interface Undo {
  rulings: RulingChange[];
  closed: { disagreementId: number; resolution: string }[];
}

export async function undoSince(tx: Transaction, before: Dossier): Promise<Undo> {
  const after = await loadDossier(tx.db, before.problem.number);
  const wasOpen = new Set(
    before.disagreements.flatMap((each) => (each.resolution ? [] : each.uid)),
  );

  return {
    rulings: after.round.context.points
      .map(({ key, mergedInto }) => {
        const was = before.round.context.points.find((each) => each.key === key)?.mergedInto;
        return {
          key,
          from: rulingOn(before, key)?.number ?? null,
          to: rulingOn(after, key)?.number ?? null,
          ...(was && !mergedInto && { mergedInto: was }),
        };
      })
      .filter(({ from, to }) => from !== to),
    closed: after.disagreements.flatMap(({ uid, number: disagreementId, resolution }) => {
      const as = RESOLUTIONS.find((each) => each === resolution);
      return as && wasOpen.has(uid) ? { disagreementId, resolution: as } : [];
    }),
  };
}

/** All or none, and only while each thing is as that choice left it. */
export async function undoChoice(
  tx: Transaction,
  { problemId, rulings, closed }: Undo & { problemId: number },
): Promise<void> {
  const dossier = await loadDossier(tx.db, problemId);
  for (const change of rulings) await undoRuling(tx, dossier, change);

  for (const { disagreementId, resolution } of closed) {
    const row = dossier.disagreements.find(({ number }) => number === disagreementId);
    if (!row) throw notFound('disagreement', disagreementId);
    requireAsSeen(`${row.reviewer}’s objection`, resolution, row.resolution ?? '');
    await reopenDisagreement(tx, disagreementId);
  }
}
