import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { fromJson, type Db } from '@/server/store/db';
import { digestOf } from '@/server/store/hashes';
import { MASKED, type TextAddress } from '@/server/store/redaction';
import { findText } from '@/server/store/tombstones';
import type { Change } from './plan';

/** A masked copy is hashed afresh, so one made from an edited text would make the edit verify. */
export async function requireIntact(project: Project, db: Db, changes: Change[]): Promise<void> {
  for (const change of changes) {
    const [tombstone] = change.redaction?.latest ?? [];
    const source = tombstone ? { eventId: tombstone.id, name: MASKED } : change;
    if (await matchesItsDigest(db, source)) continue;

    throw new LedgerError(
      'refused',
      `Nothing was changed: the text "${change.name}" of event ${change.eventId.slice(0, 12)} was edited outside the ledger, and redacting it would hide that.`,
      `Restore a backup from before the edit, and redact then. To see them: ${shownCommand(project, 'restore', '--list')}`,
    );
  }
}

async function matchesItsDigest(db: Db, address: TextAddress): Promise<boolean> {
  const text = await findText(db, address);
  const event = await db.event.findUniqueOrThrow({ where: { id: address.eventId } });
  const digests = fromJson<Record<string, string>>(event.digests);
  return text !== null && digestOf(text) === digests[address.name];
}
