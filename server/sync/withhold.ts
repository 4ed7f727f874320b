import { noteAdded } from '@/server/problems/events';
import { phrasesDerivedFrom } from '@/server/redaction/derived';
import { heldWords } from '@/server/redaction/held-words';
import { maskWithDigests } from '@/server/redaction/phrases';
import { allTexts } from '@/server/redaction/plan';
import type { Db } from '@/server/store/db';
import type { Origin } from '@/server/store/event';
import type { Event } from '@/server/store/generated/client';
import { maskText, type Mask } from '@/server/store/masking';
import { MASKED, textRedacted, type TextAddress } from '@/server/store/redaction';
import type { Store, Transaction } from '@/server/store/store';
import {
  keyOf,
  loadRedactions,
  maskedCopyOf,
  pendingRedactions,
  unappliedRedactions,
  type Declined,
} from '@/server/store/tombstones';
import { unsharedEvents } from './position';

// While a redaction from elsewhere waits or is declined, edits, briefs, prompts and records go on
// copying its words. Each such text gets a tombstone before it leaves. That is not carried out here,
// so this ledger keeps the text and the others get its masked copy.

const BY_RULE: Origin = { actor: 'dlg', authority: 'rule', channel: 'api' };
const REASON = 'It repeats words that another clone has redacted.';

interface Repetition extends TextAddress {
  stream: string;
  /** As it would have left. */
  before: string;
  masked: string;
  replaces: string[];
  whole: boolean;
}

/** The result of `read`, at a moment when no text that was made here would carry such words out. */
export async function withholding<T>(store: Store, read: (db: Db) => Promise<T>): Promise<T> {
  const clean = await store.read(async (db) =>
    (await findRepetitions(db)).length === 0 ? { result: await read(db) } : null,
  );
  if (clean) return clean.result;

  return store.write(BY_RULE, async (tx) => {
    await withhold(tx);
    return read(tx.db);
  });
}

async function withhold({ db, append }: Transaction): Promise<void> {
  const waiting = await heldWords(db, await pendingRedactions(db));

  for (const repetition of await findRepetitions(db)) {
    const { stream, eventId, name, before, masked, replaces, whole } = repetition;
    // The person is asked about it only along with the redaction that it follows from.
    const waits = changes(name, before, waiting.named, waiting.wholeIn(stream));

    await append(textRedacted, {
      stream,
      data: { event: eventId, name, replaces, whole },
      texts: { masked, reason: REASON },
      local: waits ? undefined : ({ declined: true } satisfies Declined),
    });
  }
}

async function findRepetitions(db: Db): Promise<Repetition[]> {
  const unapplied = await unappliedRedactions(db);
  if (unapplied.length === 0) return [];

  const { named, wholeIn } = await heldWords(db, unapplied);
  const found = await textsRepeating(db, named, wholeIn);
  const derived = await phrasesDerivedFrom(db, found);
  if (derived.length === 0) return found;

  const withoutDerived = maskWithDigests([], derived);
  return textsRepeating(db, (words) => withoutDerived(named(words)), wholeIn);
}

async function textsRepeating(
  db: Db,
  named: Mask,
  wholeIn: (stream: string) => Mask,
): Promise<Repetition[]> {
  const redactions = await loadRedactions(db);
  const unshared = new Set((await unsharedEvents(db)).map(({ id }) => id));
  const events = await db.event.findMany({
    select: { id: true, stream: true, type: true, authority: true, channel: true, arrived: true },
  });
  const copying = new Map(events.filter(mayCopy).map((event) => [event.id, event]));
  const found: Repetition[] = [];

  for await (const { eventId, name, body } of allTexts(db)) {
    const event = copying.get(eventId);
    if (!event || (event.type === textRedacted.type && name === MASKED)) continue;

    const { all = [], latest: [latest] = [] } = redactions.get(keyOf({ eventId, name })) ?? {};
    const before = latest ? await maskedCopyOf(db, latest) : body;
    // Whoever removed one text whole has left the others that the remote has.
    const quoted = unshared.has(eventId) ? [wholeIn(event.stream)] : [];
    if (!changes(name, before, named, ...quoted)) continue;

    found.push({
      eventId,
      name,
      stream: event.stream,
      before,
      masked: [named, ...quoted].reduce((text, mask) => maskText(name, text, mask), before),
      replaces: all.map(({ id }) => id),
      whole: latest?.data.whole === true || changes(name, before, ...quoted),
    });
  }
  return found;
}

/** Another clone answers for its own texts. A person's note is typed anew, and a push asks about it. */
function mayCopy(event: Pick<Event, 'type' | 'authority' | 'channel' | 'arrived'>): boolean {
  if (event.channel === 'import') return true;
  return !event.arrived && !(event.type === noteAdded.type && event.authority === 'person');
}

function changes(name: string, body: string, ...masks: Mask[]): boolean {
  return masks.some((mask) => maskText(name, body, mask) !== body);
}
