import type { Db } from '@/server/store/db';
import type { Text } from '@/server/store/generated/client';
import { holdsMasked, maskAll, maskBoth, maskText, removedFrom } from '@/server/store/masking';
import { textRedacted, MASKED, type TextAddress } from '@/server/store/redaction';
import {
  findText,
  keyOf,
  loadRedactions,
  maskedCopyOf,
  type Redaction,
} from '@/server/store/tombstones';
import { LONGEST_PHRASE, maskWithDigests } from './phrases';

/** What is to go. */
export interface Order {
  /** From every text. */
  phrases: string[];
  /** Likewise: what a guess at the removed words could be tested against. */
  digests?: string[];
  /** Particular texts: wholly, or as far as a masked copy from elsewhere says. */
  targets: Target[];
}

export interface Target extends TextAddress {
  masked?: string;
  whole: boolean;
}

export interface Change extends TextAddress {
  stream: string;
  before: string;
  masked: string;
  whole: boolean;
  /** Its tombstones so far. */
  redaction: Redaction | undefined;
  /** False when one of those already has this masked copy. */
  needsTombstone: boolean;
  /** The order names it. Otherwise it only holds a phrase. */
  isTarget: boolean;
}

export interface Plan {
  changes: Change[];
  /** Texts that would still hold a phrase, as the name of a field or a fixed value. */
  keptInStructure: number;
}

const PAGE = 200;

/** Shorter words that were removed are too likely to stand elsewhere for other reasons. */
export const SHORTEST_INFERRED = 8;
/** Each costs a pass over every text and file, and a long text has thousands of lines. */
const MOST_INFERRED = 50;

export async function planRedaction(
  db: Db,
  { phrases, digests = [], targets }: Order,
): Promise<Plan> {
  const mask = maskWithDigests(phrases, digests);
  const redactions = await loadRedactions(db);
  const targeted = new Map(targets.map((target) => [keyOf(target), target]));
  const plan: Plan = { changes: [], keptInStructure: 0 };

  for await (const { eventId, name, body } of phrases.length + digests.length > 0
    ? allTexts(db)
    : only(db, targets)) {
    const key = keyOf({ eventId, name });
    const target = targeted.get(key);
    if (!target && !holdsMasked(name, body, mask)) continue;

    const { stream, type } = await db.event.findUniqueOrThrow({ where: { id: eventId } });
    // A masked copy goes with the text that it stands for.
    if (type === textRedacted.type && name === MASKED) continue;

    // What a waiting tombstone took out must not come back in a newer masked copy.
    const redaction = redactions.get(key);
    const [latest] = redaction?.latest ?? [];
    const standing = latest ? await maskedCopyOf(db, latest) : body;

    const narrowed = target ? maskTarget(target, standing, latest !== undefined) : standing;
    const masked = maskText(name, narrowed, mask);
    if (mask(masked) !== masked) plan.keptInStructure += 1;

    const whole = target?.whole ?? latest?.data.whole ?? false;
    const needsTombstone = masked !== standing;
    if (!needsTombstone && masked === body) continue;
    plan.changes.push({
      eventId,
      name,
      stream,
      before: body,
      masked,
      whole,
      redaction,
      needsTombstone,
      isTarget: target !== undefined,
    });
  }
  return plan;
}

/** The words that changes take out, to look for where else they stand. */
export function phrasesRemovedBy(changes: Pick<Change, 'name' | 'before' | 'masked'>[]): string[] {
  const stretches = changes.flatMap(({ name, before, masked }) =>
    removedFrom(name, before, masked),
  );
  const phrases = stretches
    .flatMap((stretch) => (stretch.length > LONGEST_PHRASE ? stretch.split('\n') : stretch))
    .map((phrase) => phrase.trim().slice(0, LONGEST_PHRASE));
  return [...new Set(phrases)]
    .filter(({ length }) => length >= SHORTEST_INFERRED)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_INFERRED);
}

function maskTarget({ name, masked }: Target, standing: string, wasRedacted: boolean): string {
  if (masked === undefined) return maskText(name, standing, maskAll);
  return wasRedacted && masked !== standing ? maskBoth(name, standing, masked) : masked;
}

export async function* allTexts(db: Db): AsyncGenerator<Text> {
  for (let after = 0; ;) {
    const page = await db.$queryRaw<(Text & { position: number })[]>`
      SELECT rowid AS position, * FROM Text WHERE rowid > ${after} ORDER BY rowid LIMIT ${PAGE}`;
    yield* page;
    if (page.length < PAGE) return;
    after = Number(page.at(-1)?.position);
  }
}

async function* only(db: Db, addresses: TextAddress[]): AsyncGenerator<Text> {
  for (const address of addresses) {
    const text = await findText(db, address);
    if (text) yield text;
  }
}
