import { standingUnclear } from '@/machines/round/board';
import { plural } from '@/server/wording';
import type { Dossier, StoredReceipt } from './dossier';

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

/** The receipt's own warnings, and those that last only until its words are placed. */
export function warningsOnReply(
  receipt: StoredReceipt,
  now: { stances: unknown[]; unclear: { line: number }[] },
): string[] {
  // A receipt with no marks is of an earlier format, and has this warning among its own.
  const lacksVerdict =
    now.stances.length === 0 && receipt.unanswered.length > 0 && receipt.marks.length > 0;
  const lines = [...new Set(now.unclear.map(({ line }) => line))];
  const where = `${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}`;

  return [
    ...receipt.warnings,
    lacksVerdict && 'No verdict on any point was found. Read the reply, and place its words.',
    lines.length > 0 &&
      `${plural(now.unclear.length, 'unclear passage')} (${where}). The person places each, in the workspace or with \`dlg place\`.`,
  ].filter((warning) => warning !== false);
}
