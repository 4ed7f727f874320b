import type { Db } from '@/server/store/db';
import { textOf } from '@/server/store/log';
import { addsWords, removedFrom } from '@/server/store/masking';
import { MASK } from '@/server/store/redaction';
import { maskedCopyOf, pendingRedactions } from '@/server/store/tombstones';
import { textView, type TextView } from './report';

/** A redaction that arrived, told without the words that it removes. */
export interface PendingRedaction extends TextView {
  tombstoneId: string;
  at: string;
  reason: string;
  /** The masked copy around its first mask. */
  excerpt: string;
  removedCharacters: number;
  /** Its masked copy has words that the text here has not, which no redaction would write. */
  addsWords: boolean;
}

const AROUND = 40;

export async function listPending(db: Db): Promise<PendingRedaction[]> {
  const pending: PendingRedaction[] = [];

  for (const redaction of await pendingRedactions(db)) {
    const { eventId, name, latest } = redaction;
    const [tombstone] = latest;
    if (!tombstone) continue;

    const held = await textOf(db, eventId, name);
    const masked = await maskedCopyOf(db, tombstone);
    pending.push({
      ...(await textView(db, redaction)),
      tombstoneId: tombstone.id,
      at: tombstone.at,
      reason: await textOf(db, tombstone.id, 'reason'),
      excerpt: excerptOf(masked),
      removedCharacters: removedFrom(name, held, masked).join('').length,
      addsWords: addsWords(name, held, masked),
    });
  }
  return pending.sort((a, b) => a.at.localeCompare(b.at));
}

function excerptOf(masked: string): string {
  const at = Math.max(0, masked.indexOf(MASK));
  return masked.slice(Math.max(0, at - AROUND), at + MASK.length + AROUND).toWellFormed();
}
