import { streamOfProblem } from '@/server/problems/find';
import type { Transaction } from '@/server/store/store';
import { loadDossier } from './dossier';
import { pointMerged, pointUnmerged } from './events';
import { keyMeantBy } from './statements';

/** A null `into` makes it a point of its own again. A ruling that it was given meanwhile stays. */
export async function mergeConcern(
  tx: Transaction,
  input: { problemId: number; key: string; into: string | null },
): Promise<void> {
  const dossier = await loadDossier(tx.db, input.problemId);
  const stream = streamOfProblem(dossier.problem);
  const key = keyMeantBy(dossier, input.key);

  if (input.into === null) await tx.append(pointUnmerged, { stream, data: { key } });
  else
    await tx.append(pointMerged, { stream, data: { key, into: keyMeantBy(dossier, input.into) } });
}
