import path from 'node:path';
import { readBlob } from '../storage/blobs';
import type { Store } from '../storage/layout';
import { hasContent } from '../tree/entries';
import { readEntry } from '../tree/read-entry';
import type { Verdict } from './judge';

/**
 * Whether a file that conflicts after a crash had been written before it was edited: it then has
 * more of the lines that the merge brings than of those that it takes away.
 */
export function wasWritten(store: Store, workdir: string, verdict: Verdict): boolean {
  const { path: file, before: wanted, after: replaced, now } = verdict;
  if (now.kind !== 'file') return false;

  const [brought, taken] = [wanted, replaced].map((entry) =>
    linesOf(hasContent(entry) ? readBlob(store, entry, file) : undefined),
  );
  const present = [...linesOf(readEntry(path.join(workdir, file)).content)];
  return (
    present.reduce(
      (lead, line) => lead + Number(brought?.has(line)) - Number(taken?.has(line)),
      0,
    ) > 0
  );
}

function linesOf(content?: Buffer): Set<string> {
  return new Set(content?.toString('latin1').split('\n').filter(Boolean));
}
