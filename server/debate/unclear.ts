import { standingUnclear } from '@/machines/round/board';
import type { Dossier } from './dossier';

/** Words that wait to be placed. */
export interface UnclearView {
  replyId: number;
  replyUid: string;
  /** Its position among that reply's unclear passages. */
  passage: number;
  reviewer: string;
  key: string | null;
  text: string;
  line: number;
}

/** The chart says which passages stand; the receipts supply the words. */
export function unclearPassagesOf(
  { round, replies }: Dossier,
  only?: { uid: string },
): UnclearView[] {
  const standing = standingUnclear(round.context).filter(
    ({ reply }) => !only || reply === only.uid,
  );

  return standing.flatMap(({ reply: replyUid, index, key }) => {
    const reply = replies.find(({ uid }) => uid === replyUid);
    const read = reply?.receipt.unclear[index];
    if (!reply || !read) return [];

    const { number: replyId, reviewer } = reply;
    return { replyId, replyUid, passage: index, reviewer, key, text: read.text, line: read.line };
  });
}
