import { strictVerdictAt, type Verdict } from './phrases';
import { namesOthers } from './voice';

const QUESTION_OR_CHOICE = /^[\])`]? ?(?:\?|(?:[|/]|or|and) ?(?:dis)?agree)|^[^.:—–\n]{0,120}\?/i;
const ABOUT_THE_PAST =
  /^[ (]+(?:previously|earlier|before|initially|originally|at first|last (?:round|time)|(?:in )?round \d)(?: ?[),.;]|$| but)/i;
const ABOUT_AN_OBJECTION =
  /^ with (?:\w+['’]?s? ){0,2}(?:objection|concern|criticism|critique|dissent|pushback|reviewer|overall|rest|others?|him|her|them|myself|earlier|previous|(?:claim|idea|view|notion) that)/i;
const AN_INSTRUCTION =
  /^ (?:on|about) (?!this|that|both|all|these)|^ (?:the|it|this|how|whether) /i;

const WAVERS =
  /^(?:\.{3}|…|[*†](?:\n|$| ))|^[ ,(]+(?:maybe|perhaps|probably|possibly|I guess|tentatively)\b/i;
const EXCEPTS_A_KEY = /^\W*(?:except|other than|apart from|excluding|but not)\D{1,9}\d/i;
const OPENS_WITH_CONDITION =
  /^\W*(?:only (?:if|when|once)|if [^,]*(?:[.)\n]|$))|^[ ,(]+(?:if|when)\b/i;
const OPENS_WITH_RESERVATION =
  /^\W*(?:but|however|(?:al)?though|yet|except|apart from|other than|provided|providing|assuming|unless|(?:as|so) long as|on (?:the |one )?condition|subject to|pending|conditional|in (?:principle|theory|spirit)|with (?:\w+ ){0,2}(?:caveat|reservation|condition)|(?:mostly|partly|partially|in part|no|not really)(?= ?[.,;)!]|$))|^[ ,(]+(?:once|until|only|not)\b/i;
const CONTRAST =
  /\b(?:but|however|(?:al)?though|yet|except|that said|nevertheless|apart from|whereas)\b/i;
const CONTRASTING_SENTENCE = /[.;\n—–] ?(?:but|however|that said|nevertheless|except)\b/i;
const FAULT =
  /\b(?:not|cannot|never|wrong|broken|worse|problem|flaw\w*|fails?|unfortunately|instead|rather)\b|n['’]t\b/i;
const CONDITION = /\b(?:if|unless|provided|assuming|only|(?:as|so) long as|until)\b/i;

const CLAUSE_START = /[.,;:(\n—–→|/]|[-=]>| - |\b(?:and|but|so|actually|to(?= [A-Z]{5}))\b/g;
const NOT_NOW_OR_NOT_THIS =
  /\b(?:was|previously|earlier|before|other points|the rest|else):$|\b(?:will|would) \w+ to$/i;
const CHANGE_OF_MIND =
  /\b(?:now|actually|wait|on reflection|correction|scratch that|chang\w+(?: \w+)? to)\b|→|[-=]>/i;

/** Whether the words around a verdict take it back, put a condition on it or aim it elsewhere. */
export function isHedged(verdict: Verdict): boolean {
  const { stance, form, phrase, rest } = verdict;
  if (ABOUT_THE_PAST.test(rest) || isAimedElsewhere(verdict)) return true;
  if (stance === 'UNSURE') return false;
  if (form === 'sentence' ? QUESTION_OR_CHOICE.test(rest) : /^\W? ?\?/.test(rest)) return true;
  if (WAVERS.test(rest) || EXCEPTS_A_KEY.test(rest)) return true;
  if (stance === 'PARTIAL') return false;

  const [sentence = ''] = rest.split(/[.!?](?:\s|$)|\n/, 1);
  if (stance === 'DISAGREE') {
    const conditional = /^[ ,(]+(?:only|if|when)\b/i.test(rest);
    return (
      conditional || (form === 'sentence' && /^ (?:with|on)/.test(rest) && CONTRAST.test(sentence))
    );
  }

  if (/[❌✗✘👎⚠🟡🔴]/u.test(phrase)) return true;
  if (OPENS_WITH_CONDITION.test(rest) || OPENS_WITH_RESERVATION.test(rest)) return true;

  // "I agree that it is simple" may only concede a detail before the objection.
  if (form === 'sentence' && !isAboutThePoint(verdict) && FAULT.test(rest)) return true;
  if (form === 'sentence') return CONTRAST.test(rest) || CONDITION.test(sentence);
  return form === 'label' && CONTRASTING_SENTENCE.test(rest);
}

/** True of "I agree." and "I agree with this", but not of "I agree that …". */
export function isAboutThePoint({ rest }: Verdict): boolean {
  if (!/^ (?:with|that|on|about|the|it|this)\b/i.test(rest)) return true;
  return /^ (?:with|on) (?:this|that|it|you|the (?:primary|propos\w+|point|position))\b/i.test(
    rest,
  );
}

/** "I agree with Reviewer B" may well mean disagreeing with the point. */
function isAimedElsewhere({ stance, phrase, rest }: Verdict): boolean {
  if (stance === 'UNSURE') return false;
  if (ABOUT_AN_OBJECTION.test(rest)) return true;

  const object = /^(?: with| ?\((?:per|by|from)?) ?(?:the )?(\S+ ?\S*)/i.exec(rest)?.[1] ?? '';
  const imperative = !/\b(?:I|we)\b|agreed/i.test(phrase) && /^\W*agree$/i.test(phrase);
  return namesOthers(object) || (imperative && AN_INSTRUCTION.test(rest));
}

/** A later clause gives another verdict. "DISAGREE: I agree that it is slow" is only a concession. */
export function isOverturned({ stance, form, rest }: Verdict): boolean {
  if (!/agree|partial|unsure/i.test(rest)) return false;

  for (const start of rest.matchAll(CLAUSE_START)) {
    const from = start.index + start[0].length;
    const later = strictVerdictAt(rest.slice(from, from + 120));
    if (!later || later.stance === stance) continue;

    const lead = rest.slice(Math.max(0, from - 25), from);
    if (NOT_NOW_OR_NOT_THIS.test(lead)) continue;
    if (CHANGE_OF_MIND.test(lead + later.phrase)) return true;
    if (stance === 'PARTIAL' || (later.stance === 'UNSURE' && later.form === 'sentence')) continue;

    const concedes = later.form === 'sentence' && /^ (?:with|that|on|the|it)\b/.test(later.rest);
    if (!concedes || form === 'sentence') return true;
    if (stance === 'AGREE' && !isAimedElsewhere(later)) return true;
  }
  return false;
}
