// How an entry of a work log is put into words, in the terminal and in the workspace alike.

import type { Authority } from './chart';

/** The parts of an entry's view that are worded here. */
export interface WordedEntry {
  type: 'create' | 'set' | 'note' | 'vocab' | 'rollup' | 'close' | 'supersede';
  authority: Authority;
  channel: string;
  harness: string | null;
  branch: string | null;
  commit: string | null;
  key: string | null;
  title: string | null;
  kind: string | null;
  values: { field: string; value: string }[];
  evidence: unknown[];
  children: number;
  ending: string | null;
  successor: string | null;
}

export const EVIDENCE_MARKS = {
  found: 'found',
  missing: 'not found',
  noSuchLine: 'no such line',
  outside: 'outside the project',
  unchecked: 'unchecked',
};

/** What was recorded about the writer. It holds no word that the writer chose. */
export function recordedWriter({ authority, channel }: WordedEntry): string {
  if (channel === 'import') return 'imported';
  if (authority === 'dlg') return 'dlg';
  return `${authority === 'person' ? 'the person' : 'agent'} via ${channel}`;
}

/** Where it was written, as the writing process saw it. */
export function placeOf({ harness, branch, commit }: WordedEntry): string {
  const head = [branch, commit?.slice(0, 7)].filter(Boolean).join('@');
  return [harness && `in ${harness}`, head && `on ${head}`].filter(Boolean).join(' ');
}

/** Only a value is a claim that evidence could bear out. */
export function lacksEvidence({ type, values, evidence }: WordedEntry): boolean {
  return type === 'set' && values.length > 0 && evidence.length === 0;
}

/** Quoted unless it is plain, so that a writer's word cannot pose as a value or a mark. */
export function oneWord(word: string): string {
  return /^[\p{L}\p{N}_./:#-]+$/u.test(word) ? word : JSON.stringify(word);
}

/** What an entry did, without its message. */
export function headlineOf(entry: WordedEntry): string {
  const { title, children, ending } = entry;
  const [key, kind, successor] = [entry.key, entry.kind, entry.successor].map(
    (word) => word && oneWord(word),
  );
  const values = entry.values.map(({ field, value }) => `${oneWord(field)}=${oneWord(value)}`);

  const words = {
    create: ['created the log'],
    set: ['set', key, ...values, title && `titled ${JSON.stringify(title)}`],
    note: ['note', kind !== 'note' && `(${kind})`, key && `on ${key}`],
    vocab: ['allowed', ...values],
    rollup: [`roll-up of ${children}`],
    close: [`closed as ${ending}`, successor && `by ${successor}`],
    supersede: ['superseded', successor && `by ${successor}`],
  }[entry.type];
  return words.filter(Boolean).join(' ');
}
