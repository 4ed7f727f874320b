import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import { addsWords, removedFrom } from '@/server/store/masking';
import { MASK } from '@/server/store/redaction';
import { redactionsSince } from './latest';
import { LONGEST_PHRASE, maskOf } from './phrases';

export interface DraftTexts {
  /** The `lastRedaction` of the time when they were written. */
  since: string;
  within: string[];
  /** Texts as the caller once read them from the ledger. */
  onceSaved: string[];
}

/** The texts without what has been redacted since. Unless it is `complete`, some words may be left. */
export async function maskDrafts(
  { project, store }: Caller,
  { since, within, onceSaved }: DraftTexts,
): Promise<{ masked: string[]; complete: boolean }> {
  const { redactions, complete } = await redactionsSince(project, since);
  const masks = redactions.map(({ phrases }) => maskOf(phrases));
  if (!complete) masks.push(maskOf(await store.read((db) => phrasesGoneFrom(db, onceSaved))));

  const masked = within.map((text) => masks.reduce((words, mask) => mask(words), text));
  return { masked, complete };
}

/** Only a redaction takes a text out of the log, and its masked copy shows which words went. */
async function phrasesGoneFrom(db: Db, texts: string[]): Promise<string[]> {
  const copies = await db.text.findMany({ where: { redactedBy: { not: null } } });
  const phrases: string[] = [];

  for (const text of new Set(texts)) {
    if ((await db.text.count({ where: { body: text } })) > 0) continue;

    for (const { name, body } of copies) {
      const pieces = body.split(MASK);
      const fits = text.startsWith(pieces[0] ?? '') && text.endsWith(pieces.at(-1) ?? '');
      // A copy of which nothing is left would fit any text.
      if (fits && body !== MASK && !addsWords(name, text, body))
        phrases.push(...removedFrom(name, text, body));
    }
  }
  return phrases.map((phrase) => phrase.trim().slice(0, LONGEST_PHRASE)).filter(Boolean);
}
