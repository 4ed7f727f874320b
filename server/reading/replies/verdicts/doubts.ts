import { hasReservation, mayDissent } from '../words/signs';
import { namesOthers } from '../words/voice';
import type { Verdict } from './phrases';

/** A question, a choice, a verdict that trails off, or one that is over. */
const WAVERS =
  /^[\])`]? ?(?:\?|\.{3}|…|[*†](?:$|\s)|(?:[|/→]|[-=]>|or|and) ?(?:(?:dis)?agree|partial))|^[ ,(]+(?:maybe|perhaps|probably|possibly|I guess|tentatively|previously|earlier|initially|at first|last round)\b/i;
const AIMED_ELSEWHERE =
  /^ (?:with|on) (?:\w+['’]?s? ){0,2}(?:objection|concern|criticism|critique|dissent|pushback|reviewer|overall|rest|others?|myself|earlier|previous|(?:claim|idea|view|notion) that|\[?[A-Z]\d)/i;
const ON_THE_POINT =
  /^ (?:with|on) (?:this|that|it|you|the (?:primary|propos\w+|point|position|plan|approach|choice|recommendation))\b/i;
/** Straight after "agree", even a small word limits it, as does any more of a verdict in capitals. */
const RIDER =
  /^[ ,(]+(?:if|when|once|until|only|not|pending|conditional|mostly|scoped|in (?:substance|part)|as(?! (?:an? )?(?:real|valid)\b)|with (?:an?|one|two|some|minor|most))\b|^(?:,| ?\() ?with\b|^\W*(?:if [^,]*(?:[.)\n]|$)|(?:no|not really|mostly|partly)[.!)])|^ with .{0,40}(?:half|part|goal|intent|diagnosis|problem)\b/i;
const LONGER_VERDICT =
  /^(?: ?[+&/]| W\/|(?: [A-Z]{2,})+(?: ?[:.,(—–\n-]|$))|\bPARTIAL\b(?<!(?:was|from|earlier) \w+)/;
const TAKEN_BACK =
  /\b(?:actually|wait|on reflection|second thoughts?|scratch that|correction)\b[^.\n]{0,30}(?<!not |n['’]t )\b(?:agree(?! (?:that|with|on))|(?:is|['’]s) fine)\b|\bI (?:withdraw|retract|take back) (?:this|that|it|my objection)\W*$|\bnever mind\b|\bnow agree\W*$/im;
const APPROVES =
  /[,.;] (?:[\w ]{0,30} (?:is|looks) (?:right|fine|correct|sound)\W*$|go ahead|ship it)/i;

/** True of "I agree that …", but not of "I agree." or "I agree with this". */
export function isOnADetail({ form, rest }: Verdict): boolean {
  return (
    form === 'sentence' &&
    /^ (?:with|that|on|about|the|it|this)\b/i.test(rest) &&
    !ON_THE_POINT.test(rest)
  );
}

/** Whether a verdict cannot be taken at its word. Its `rest` is all that follows it in its passage. */
export function isInDoubt(verdict: Verdict, before: string): boolean {
  const { stance, form, phrase, rest } = verdict;
  if (stance === 'UNSURE') return false;

  const object = /^(?: with| ?\((?:per|by|from)?) ?(?:the )?(\S+ ?\S*)/i.exec(rest)?.[1] ?? '';
  if (WAVERS.test(rest) || AIMED_ELSEWHERE.test(rest) || namesOthers(object)) return true;

  // "K4 and K5 agree on the date" is no verdict, and neither is a question.
  const isNoVerdict =
    /^[^.:—–\n]{0,120}\?/.test(rest) || (/^ (?:dis)?agree$/.test(phrase) && isOnADetail(verdict));
  if (form === 'sentence' && isNoVerdict) return true;
  if (stance !== 'AGREE') {
    const isSlight =
      /^[ ,(]+(?:only|if|when)\b/i.test(rest) ||
      ((verdict.isLoose || phrase === '') &&
        /^.*\b(?:partially|partly|not rejected)\b/i.test(rest)) ||
      (isOnADetail(verdict) && APPROVES.test(rest));
    return (stance === 'DISAGREE' && isSlight) || TAKEN_BACK.test(rest);
  }

  // Objecting to another point, or to another reviewer's objection, is no reservation on this one.
  const own = rest.replace(/\bdisagree with (?:\[?[A-Z]\d|Reviewer)/g, '');
  if (RIDER.test(rest) || LONGER_VERDICT.test(rest)) return true;
  if (hasReservation(`${before}\n${phrase}${own}`)) return true;

  // "I agree that it is simple" may only concede a detail before the objection.
  return isOnADetail(verdict) && (mayDissent(rest) || /[.;\n]\s*\w/.test(rest));
}
