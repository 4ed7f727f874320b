import { SEVERITIES, type Severity } from '@/machines/stance';

const WORDS: Record<Severity, string> = {
  blocker: 'blockers?|blocking|critical|must[ -]fix|P0',
  major: 'major|high|important|P1',
  minor: 'minor|medium|moderate|low|nits?|nitpicks?|nice to have|non-?blocking|P2|P3',
};
export const SEVERITY_WORD = Object.values(WORDS).join('|');

const WORD = `(${SEVERITY_WORD})(?: (?:severity|priority))?`;
const TAG = new RegExp(`[[(]${WORD}[\\]),]|(?:^\\W{0,4}|[—–] )${WORD}(?::| [—–-]|-\\d|$)`, 'i');
const STATED = new RegExp(
  `\\b(?:severity|priority)\\W{1,6}(${SEVERITY_WORD})\\b|\\b(?:(?:this|it|that)(?: is|['’]s) an?|as(?: a)?) (blocker|nit)\\b`,
  'i',
);
const OPENING_TAG = new RegExp(
  `^\\W{0,3}[[(](?:(?:severity: )?${WORD}|none|n/a)[\\])]|^${WORD}-\\d+\\b`,
  'i',
);

/** A tag counts in the `heading` of an objection or concern, and a statement anywhere in its `words`. */
export function severityOf(heading: string, words = ''): { severity?: Severity } {
  const found = TAG.exec(heading) ?? STATED.exec(`${heading}\n${words}`);
  const word = found?.[1] ?? found?.[2] ?? '';
  const severity = SEVERITIES.find((each) => new RegExp(`^(?:${WORDS[each]})$`, 'i').test(word));
  return severity ? { severity } : {};
}

export function withoutSeverityTag(text: string): string {
  return text.replace(OPENING_TAG, '');
}
