import type { Dossier } from '@/server/debate/dossier';
import { continues } from '@/server/debate/continues';
import type { Rows } from '@/server/store/rows';
import { carriedAddenda } from './addenda';
import { lastApprovalOf, type LastApproval } from './last-approval';

/** What the person adds to a decision in approving it. */
export interface Terms {
  note: string;
  /** Whether the addenda of the earlier approval stay in the brief. */
  addenda: boolean;
  nothingToBuild: boolean;
}

export interface EarlierApproval extends Terms {
  /** An approval sends it back as `seen.earlierApproval`. */
  eventId: string;
  /** Of the alternative that it approved. */
  title: string;
  /** Its terms carry over: the selection is the same, or a final proposal written in its place. */
  isSameDecision: boolean;
}

/** The terms of the next approval, and the text of the addenda that they keep. */
export interface SettledTerms {
  terms: Terms;
  addendaText: string;
  earlier: EarlierApproval | null;
}

const NO_TERMS: Terms = { note: '', addenda: false, nothingToBuild: false };

/** What the caller leaves unsaid is as it was in the earlier approval of the same decision. */
export async function settleTerms(
  db: Rows,
  dossier: Dossier,
  given: Partial<Terms> = {},
): Promise<SettledTerms> {
  const approval = await lastApprovalOf(db, dossier.problem);
  const earlierAddenda = carriedAddenda(approval?.brief ?? '');
  const earlier = approval && (await describe(db, dossier, approval, earlierAddenda !== ''));

  const carried = earlier?.isSameDecision ? earlier : NO_TERMS;
  const terms = {
    note: given.note ?? carried.note,
    addenda: earlierAddenda !== '' && (given.addenda ?? carried.addenda),
    nothingToBuild: given.nothingToBuild ?? carried.nothingToBuild,
  };
  return { terms, addendaText: terms.addenda ? earlierAddenda : '', earlier };
}

async function describe(
  db: Rows,
  { selected }: Dossier,
  { eventId, alternativeUid: uid, note, nothingToBuild }: LastApproval,
  addenda: boolean,
): Promise<EarlierApproval> {
  const then = await db.alternative.findUnique({ where: { uid } });

  return {
    eventId,
    title: then?.title ?? '',
    isSameDecision: then !== null && selected !== null && continues(selected, then),
    note,
    addenda,
    nothingToBuild,
  };
}
