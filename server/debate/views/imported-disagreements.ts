import type { Closure } from '@/machines/round/context';
import { fromJson } from '@/server/store/db';
import type { Dossier } from '../dossier';

interface Stated {
  summary: string;
  quote: string;
  /** The primary's advice, and its reason. */
  recommendation: 'accept' | 'reject' | null;
  reason: string;
}

/** It came from another program, and concerns the problem or an alternative, not a point. */
export interface ImportedDisagreement extends Stated {
  id: number;
  reviewer: string;
  alternativeId: number | null;
  resolution: Closure | null;
  note: string;
}

export function importedDisagreementsOf(dossier: Dossier): ImportedDisagreement[] {
  return dossier.disagreements.flatMap(({ number: id, reviewer, imported, resolution, note }) => {
    if (imported === null) return [];

    const { alternative, ...stated } = fromJson<Stated & { alternative: string | null }>(imported);
    const alternativeId =
      dossier.alternatives.find(({ uid }) => uid === alternative)?.number ?? null;
    return {
      ...stated,
      id,
      reviewer,
      alternativeId,
      resolution: resolution as Closure | null,
      note,
    };
  });
}
