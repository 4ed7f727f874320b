import { isCitation } from './citations';
import { isPointHeader } from './layout/echo';
import { isTitle, wordsOf } from './layout/line';
import type { Claim, Placed } from './verdicts/judge';
import { withoutSeverityTag } from './words/severity';

const LONGEST_TEXT = 16_000;
const LEFT_OUT = '\n[… the middle is in the reply itself …]\n';
const LEADING_MARKS = /^(?:[\s:.,;!)\]—–→=-]|`(?=[\s:]|$))+/;
const LABEL = /^(?:(?:reason(?:ing)?|why|rationale)(?::\s*|$)|verdict:?$)/i;

/** The reviewer's words on a point, without the verdict itself and the quotes that are checked. */
export function reasonOf({ passage: { head, opening, body }, verdict }: Claim): string {
  // What is quoted above the verdict is what the reviewer answers, and no part of the answer.
  const own = body.filter(
    (line) =>
      !isCitation(line) && (line.kind !== 'quote' || line.number > (verdict?.line.number ?? 0)),
  );
  const below = own.map((line) =>
    wordsOf(line, line === verdict?.line ? around(verdict, line.text) : line.text),
  );

  const isTopic = isTitle(head) || isPointHeader(head);
  const first = verdict?.line === head ? around(verdict, opening) : '';
  const lead = verdict?.line === head ? verdict.lead.slice(0, -1).replace(/ [—–-]$/, '') : opening;
  const words = first || (isTopic && below.length > 0 ? '' : tidy(lead));
  return [wordsOf(head, words), ...below]
    .map((text) => text.replace(LABEL, ''))
    .filter(Boolean)
    .join('\n');
}

/** The reason may stand on either side: "Disagree: it is slow", or "It is slow. I disagree." */
function around({ lead, form, phrase, rest }: Placed, text: string): string {
  if (/\w[.!,] /.test(lead)) return tidy(text);
  return tidy(form === 'sentence' && /^ \w/.test(rest) ? phrase + rest : withoutSeverityTag(rest));
}

export function tidy(text: string): string {
  return text.replace(LEADING_MARKS, '').trim();
}

/** Joins the texts that say something new. Past what a receipt keeps, the middle goes. */
export function joined(texts: string[]): string {
  let all = '';
  for (const text of texts) {
    if (all.length > LONGEST_TEXT) all += `\n${text}`;
    else if (!all.includes(text)) all = text.includes(all) ? text : `${all}\n${text}`;
  }
  if (all.length <= LONGEST_TEXT) return all;

  const half = LONGEST_TEXT / 2;
  return `${all.slice(0, half)}${LEFT_OUT}${all.slice(-half)}`.replace(/\p{Surrogate}/gu, '');
}
