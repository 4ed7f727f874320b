import { loadDossier } from '@/server/debate/dossier';
import { rulePoint } from '@/server/debate/rulings';
import { keyMeantBy, textOfPoint } from '@/server/debate/statements';
import { addNote } from '@/server/problems/notes';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import { rulingIn } from '@/server/transfer/go/rows/notes';

const NOT_A_RULING = 'This is saved as a note. Only the person can rule on a point.';

/** There a ruling is a note that starts `Ruling on [KEY]`. Here that holds only for the person. */
export async function addGoNote(
  tx: RowsTransaction,
  { problemId, body }: { problemId: number; body: string },
): Promise<{ id: number; warnings?: string[] }> {
  const ruling = rulingIn(body);
  if (!ruling || tx.origin.authority !== 'person') {
    const { noteId } = await addNote(tx, { problemId, body });
    return ruling ? { id: noteId, warnings: [NOT_A_RULING] } : { id: noteId };
  }

  const { key } = ruling;
  const text = await withoutTopic(tx.rows, problemId, ruling);
  const { rulingId } = await rulePoint(tx, { problemId, key, call: { side: 'own', text } });
  return { id: rulingId };
}

/** The Go program starts a ruling with the point's topic, which is kept apart here. */
async function withoutTopic(
  db: Rows,
  problemId: number,
  { key, words }: { key: string; words: string },
): Promise<string> {
  const dossier = await loadDossier(db, problemId);
  const opening = `${textOfPoint(dossier, keyMeantBy(dossier, key)).topic}:`;
  return (words.startsWith(opening) ? words.slice(opening.length) : words.replace(/^:/, '')).trim();
}
