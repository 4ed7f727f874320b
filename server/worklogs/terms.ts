import type { WorkLog } from '@/server/store/generated/client';
import type { Entry, EntryType } from './entry';
import { mergeVocabularies, vocabularyOf } from './vocabulary';

/** What a log belongs to, what it allows, and whether it is open. */
export type Terms = Pick<WorkLog, 'problemUid' | 'vocabulary' | 'ending' | 'successor'>;

export const NO_TERMS: Terms = {
  problemUid: null,
  vocabulary: '[]',
  ending: null,
  successor: null,
};

/** A log before its first entry. */
export function emptyLog(uid: string, slug: string, scope: string, at: string): WorkLog {
  return { uid, slug, scope, createdAt: at, updatedAt: at, ...NO_TERMS, entries: 0, keys: 0 };
}

export const TYPES_WITH_TERMS: EntryType[] = ['create', 'vocab', 'close', 'supersede'];

/** Where two clones disagree, the first in the fold wins. */
export function termsChangedBy(
  { type, data, details }: Omit<Entry, 'text'>,
  terms: Terms,
): Partial<Terms> {
  const allowing = (fields: Entry['details']['vocabulary'] = []): string =>
    JSON.stringify(mergeVocabularies(vocabularyOf(terms), fields));

  switch (type) {
    case 'create':
      return {
        problemUid: terms.problemUid ?? data.problem ?? null,
        vocabulary: allowing(details.vocabulary),
      };
    case 'vocab':
      return {
        vocabulary: allowing(
          details.values?.map(([name, value]) => ({ name, values: [value], needEvidence: [] })),
        ),
      };
    case 'close':
    case 'supersede':
      return {
        ending: terms.ending ?? data.ending ?? 'superseded',
        successor: terms.successor ?? details.successor ?? null,
      };
    default:
      return {};
  }
}
