import { isFolder } from '@/server/folders';
import { filesAt, type RecordFile } from '../folder';
import { markOf, type Mark } from '../mark';

export interface Exported extends RecordFile, Mark {
  /** It was written from events that this copy of the ledger does not have. */
  isNewer: boolean;
}

/** What a folder holds, down to its first subfolders. */
export interface Survey {
  /** By problem's uid. Such a file is known by its mark, even after it was renamed or moved. */
  exported: Map<string, Exported>;
  /** The texts that no ledger wrote. */
  others: RecordFile[];
  present: Set<string>;
}

export async function survey(folder: string): Promise<Survey> {
  const found: Survey = { exported: new Map(), others: [], present: new Set() };
  if (!isFolder(folder)) return found;

  for await (const each of filesAt(folder, 1)) {
    found.present.add(each.file);
    if (!('text' in each)) continue;

    const mark = markOf(each.text);
    if (!mark) found.others.push(each);
    // A copy that someone made into another record still has the mark.
    else if (found.exported.get(mark.problemUid)?.edited !== false) {
      found.exported.set(mark.problemUid, { ...each, ...mark, isNewer: false });
    }
  }
  return found;
}
