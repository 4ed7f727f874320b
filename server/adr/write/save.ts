import { rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { fileAt } from '../folder';
import { digestOfText, withMark, type Mark } from '../mark';
import type { Exported } from './survey';

/**
 * `edited` is left as it is, because someone has changed it since it was exported. So is `newer`,
 * which came from a copy of the ledger that has what this one lacks.
 */
export type Outcome = 'created' | 'updated' | 'unchanged' | 'edited' | 'newer';

/** What a file should be. */
export interface Draft extends Omit<Mark, 'edited'> {
  /** Relative to the folder. */
  file: string;
  /** Without its mark. */
  text: string;
}

export async function save(
  folder: string,
  draft: Draft,
  existing: Exported | undefined,
): Promise<{ file: string; outcome: Outcome }> {
  const { file, text } = draft;
  const target = path.join(folder, file);
  if (!existing) {
    await writeFile(target, withMark(text, draft), { flag: 'wx' });
    return { file, outcome: 'created' };
  }

  // Later events alone, such as a note, are no reason to change a file.
  const asBefore = withMark(text, { ...draft, heads: existing.heads });
  const isSame = digestOfText(existing.text) === digestOfText(asBefore);
  if (!isSame) await noticeEdit(existing);
  if (existing.edited) return { file: existing.file, outcome: 'edited' };
  if (isSame) return { file: existing.file, outcome: 'unchanged' };
  if (existing.isNewer) return { file: existing.file, outcome: 'newer' };

  await rename(path.join(folder, existing.file), target);
  await writeFileAtomic(target, withMark(text, draft));
  return { file, outcome: 'updated' };
}

/** Someone may have saved, moved or deleted the file since the survey. */
export async function noticeEdit(existing: Exported): Promise<void> {
  const text = (await fileAt(existing.place))?.text ?? '';
  if (text !== existing.text) Object.assign(existing, { text, edited: true });
}
