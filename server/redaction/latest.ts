import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import type { Project } from '@/server/config/project';
import { watchHead } from '@/server/store/changes';
import type { Store } from '@/server/store/store';

// A redaction may add no event: its tombstone can have arrived earlier, or the words be only in a
// run's output. So whoever holds what the ledger showed is told by a mark that each one changes.

const POLL_MS = 500;

/** One that this process made. Its phrases are never written anywhere. */
export interface Made {
  follows: string;
  mark: string;
  phrases: string[];
}

const madeHere = new Map<string, Made[]>();
let tell: ((made: Made) => void) | undefined;

export async function markRedaction(project: Project, phrases: string[]): Promise<void> {
  const made = { follows: await latestRedaction(project), mark: randomUUID(), phrases };
  rememberRedaction(project, made);
  tell?.(made);
  await writeFileAtomic(fileOf(project), made.mark, { mode: 0o600 });
}

export function rememberRedaction(project: Project, made: Made): void {
  madeHere.set(fileOf(project), [...(madeHere.get(fileOf(project)) ?? []), made]);
}

/** For a thread, whose memory ends with it. It hears before anyone can see the new mark. */
export function onRedactionMade(listener: (made: Made) => void): void {
  tell = listener;
}

/** Those of the redactions after a mark that this process made, and whether there were no others. */
export async function redactionsSince(
  project: Project,
  since: string,
): Promise<{ redactions: Made[]; complete: boolean }> {
  const latest = await latestRedaction(project);
  const all = madeHere.get(fileOf(project)) ?? [];
  const later = all.slice(all.findIndex(({ mark }) => mark === since) + 1);

  const marks = [since, ...later.map(({ mark }) => mark)];
  const complete =
    marks.includes(latest) && later.every(({ follows }, at) => follows === marks[at]);
  return { redactions: later, complete };
}

/** Empty before the first. */
export function latestRedaction(project: Project): Promise<string> {
  return readFile(fileOf(project), 'utf8').catch(() => '');
}

/** Like `watchHead`, and yields the same head again after a redaction. */
export async function* watchHeadAndRedactions(
  { project, store }: { project: Project; store: Store },
  signal?: AbortSignal,
): AsyncGenerator<number> {
  const heads = watchHead(store, signal);
  let [next, head, seen] = [heads.next(), 0, await latestRedaction(project)];

  for (;;) {
    const news = await Promise.race([next, sleep(POLL_MS, null, { ref: false })]);
    if (news?.done) return;

    const mark = await latestRedaction(project);
    if (!news && mark === seen) continue;

    seen = mark;
    yield (head = news?.value ?? head);
    if (news) next = heads.next();
  }
}

function fileOf({ ledgerFolder }: Project): string {
  return path.join(ledgerFolder, 'last-redaction');
}
