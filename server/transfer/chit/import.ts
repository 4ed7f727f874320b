import type { Origin } from '@/server/store/event';
import type { RowsTransaction } from '@/server/store/store';
import { appendEntry, logUidOf } from '@/server/worklogs/entry';
import { findLog } from '@/server/worklogs/find';
import { refuseImport } from '../refusal';
import type { Changes } from '../report';
import type { ChitEvent } from './format';
import type { ChitExport } from './read';
import { toEntry } from './to-entry';

/** chit's authors are self-declared, so whatever name one has, it is not the person's word. */
const IMPORTED: Origin = { actor: 'agent', authority: 'agent', channel: 'import', key: undefined };

/** Rules of a chit board, which are kept for an export and have no effect here. */
const UNENFORCED = ['guard', 'terminal', 'stale_after'];

/** Adds the events that the log lacks. No rule is applied: they have already happened. */
export async function importChit(
  tx: RowsTransaction,
  chit: ChitExport,
  slug = chit.slug,
): Promise<Changes> {
  const log = await findLog(tx.rows, slug);
  const logUid = log?.uid ?? logUidOf(slug);
  const rows = await tx.rows.logEntry.findMany({ where: { logUid }, select: { id: true } });
  const known = new Set(rows.map(({ id }) => id));

  // chit's own import gives new ids, and keeps the old ones.
  const knownAs = new Map<string, string>();
  for (const { id, imported_from: earlier } of chit.events) {
    const match = [id, earlier].find((each) => each !== undefined && known.has(each));
    if (match) knownAs.set(id, match);
  }
  if (known.size > 0 && knownAs.size === 0) throw slugTaken(slug);

  const fresh = chit.events.filter(({ id }) => !knownAs.has(id));
  for (const [done, event] of fresh.entries()) {
    await tx.pace?.step('Adding the entries', done, fresh.length);
    const entry = toEntry({ ...chit, slug }, event, (id) => knownAs.get(id) ?? id);
    if (entry.type === 'create') entry.data.problem = log?.problemUid ?? undefined;

    await appendEntry(tx, logUid, entry, { origin: IMPORTED, at: event.ts, local: placeOf(event) });
  }

  const unenforced = UNENFORCED.filter((name) => name in chit.meta);
  return {
    added: [],
    updated: 0,
    unchanged: 0,
    workLog: { slug, added: fresh.length, alreadyHere: knownAs.size },
    warnings:
      unenforced.length > 0 && fresh.length > 0
        ? [`These settings of chit are kept, but not enforced: ${unenforced.join(', ')}.`]
        : [],
  };
}

function placeOf({ origin: { host, cwd, pid } }: ChitEvent): object | undefined {
  return host || cwd ? { host, cwd, pid } : undefined;
}

function slugTaken(slug: string): Error {
  return refuseImport(
    `There is already a work log called ${slug}, and it shares no entry with this file.`,
    `Import it under another name: add --slug ${slug.slice(0, 59)}-chit to \`dlg import\`.`,
  );
}
