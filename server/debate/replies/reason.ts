import { isCitation } from './citations';
import { isPointHeader } from './layout/echo';
import { isTitle, wordsOf, type Line } from './layout/line';
import type { Passage } from './structure/parts';
import { findVerdict } from './verdicts/find-verdict';

const LONGEST_REASON = 4000;
const LEADING_MARKS = /^(?:[\s:.,;!)\]—–→=-]|`(?=[\s:]|$))+/;
const REASON_LABEL = /^(?:reason(?:ing)?|why|rationale)(?::\s*|$)/i;
const TRAILING_MARKS = /[ :([—–-]{0,6}(?:verdict:)?[ :([—–-]{0,6}$/i;

/** The reviewer's words on a point, without the verdict itself and the quotes that are checked. */
export function reasonOf({ keyed, line, body }: Passage, verdictLine: Line): string {
  // What is quoted above the verdict is what the reviewer answers, and no part of the answer.
  const own = body.filter(
    (each) => !isCitation(each) && (each.kind !== 'quote' || each.number > verdictLine.number),
  );
  const below = own.map((each) => (each === verdictLine ? afterVerdict(each.text) : wordsOf(each)));
  const head = line === verdictLine ? headReason(keyed.rest) : '';
  const isTopic = isTitle(line) || isPointHeader(line);
  const opening = head || (isTopic || line === verdictLine ? '' : tidy(keyed.rest));

  return [opening, ...below]
    .map((text) => text.replace(REASON_LABEL, ''))
    .filter((text) => text !== '')
    .join('\n')
    .slice(0, LONGEST_REASON)
    .replace(/\p{Surrogate}$/u, '');
}

/** The reason may stand on either side: "Disagree: it is slow", or "It is slow. I disagree." */
function headReason(head: string): string {
  const verdict = findVerdict(head);
  if (!verdict) return tidy(head);

  const lead = head.slice(0, head.length - verdict.phrase.length - verdict.rest.length);
  if (/[.!,] $/.test(lead) && /\w/.test(lead)) return tidy(head);
  return afterVerdict(head) || tidy(lead.replace(TRAILING_MARKS, ''));
}

function afterVerdict(text: string): string {
  const verdict = findVerdict(text);
  if (!verdict) return /^\w+:?$/.test(text) ? '' : text;

  const goesOn = verdict.form === 'sentence' && /^ \w/.test(verdict.rest);
  const afterArgument = /\w[.!] /.test(text.slice(0, text.length - verdict.rest.length));
  if (afterArgument) return tidy(text);
  return tidy(goesOn ? verdict.phrase + verdict.rest : verdict.rest);
}

function tidy(text: string): string {
  return text.replace(LEADING_MARKS, '').trim();
}
