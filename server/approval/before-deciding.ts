import { problemTags } from '@/machines/problem/chart';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { memoryOfProblem } from '@/server/memory/problem-memory';
import { stands } from '@/server/memory/types';
import type { Caller } from '@/server/problems/caller';
import type { Rows } from '@/server/store/rows';
import { looseEndsOf, type LooseEnds } from './loose-ends';
import { opposedDecisions, type Opposed } from './opposed';
import { quotesBehind, surroundingsOf } from './surroundings';
import { settleTerms, type EarlierApproval } from './terms';

/** The choice that deciding now would take the place of. */
interface Replaced {
  selectionId: number;
  approvalId: number | null;
  /** Null for a deferral. */
  title: string | null;
  standing: 'deferred' | 'selected' | 'approved' | 'sent';
}

export interface BeforeDeciding extends LooseEnds {
  replaces: Replaced | null;
  /** The decision that this problem revisits, and that its approval would supersede. */
  supersedes: { label: string; title: string } | null;
  opposed: Opposed[];
  /** A new decision takes over none of its terms. */
  earlierApproval: EarlierApproval | null;
}

/** What the preview of an approval warns of, for a decision whose words are yet to be typed. */
export async function beforeDeciding(
  { project, store }: Caller,
  { problemId }: { problemId: number },
): Promise<BeforeDeciding> {
  const { undecided, ...standing } = await store.readRows((db) => readStanding(db, problemId));
  const { quotes } = await surroundingsOf(project, quotesBehind(undecided));
  return { ...looseEndsOf(undecided, quotes, []), ...standing };
}

async function readStanding(
  db: Rows,
  problemId: number,
): Promise<Omit<BeforeDeciding, keyof LooseEnds> & { undecided: Dossier }> {
  const dossier = await loadDossier(db, problemId);
  const undecided = { ...dossier, selected: null };
  const { revisits } = await memoryOfProblem(db, dossier.problem);

  return {
    undecided,
    replaces: replacedIn(dossier),
    supersedes:
      revisits && stands(revisits) ? { label: revisits.label, title: revisits.title } : null,
    opposed: await opposedDecisions(db, dossier, { earlier: null }),
    earlierApproval: (await settleTerms(db, undecided)).earlier,
  };
}

function replacedIn({ state, selection, selected, approval }: Dossier): Replaced | null {
  if (!selection) return null;
  const ids = { selectionId: selection.number, approvalId: approval?.number ?? null };
  if (!selected) return { ...ids, title: null, standing: 'deferred' };

  const decided = problemTags.has(state.value, 'dispatched') ? 'sent' : 'approved';
  const standing = problemTags.has(state.value, 'decided') ? decided : 'selected';
  return { ...ids, title: selected.title, standing };
}
