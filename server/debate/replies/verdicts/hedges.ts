import { ON_A_KEY, type Verdict } from './phrases';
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
const EXCEPTS_A_KEY =
  /^\W*(?:except|with the exception|other than|apart from|aside from|save for|excluding|but not)\D{1,12}\d/i;
const OPENS_WITH_CONDITION =
  /^\W*(?:but )?(?:only (?:if|when|once|after|with|for)|if [^,]*(?:[.)\n]|$))|^[ ,(]+(?:if|when)\b/i;
const OPENS_WITH_CONTRAST = /^\W*(?:but|however|(?:al)?though|yet)\b/i;
const REASON_FOLLOWS = /^[\])`]?(?:[:.\n]| ?[—–]| - )/;
const OPENS_WITH_RESERVATION =
  /^\W*(?:except|apart from|other than|provided|providing|assuming|unless|(?:as|so) long as|on (?:the |one )?condition|subject to|conditional (?:up)?on|in (?:principle|theory|spirit)|with (?:\w+ ){0,2}(?:caveat|reservation|condition)|(?:mostly|partly|partially|in part|no|not really)(?= ?[.,;)!]|$))|^[ ,(]+(?:once|until|only|not|pending|conditional)\b/i;
const WITH_A_RIDER = /^[ ,(]+with (?:an?|one|two|some|minor) (?!(?:\w+ )?(?:nit|note|comment))/i;
const ONLY_A_PART =
  /^ (?:with|on) (?:(?:most|much|parts?|half)\b|the (?:\w+ )?(?:half|part|goal|intent|spirit|premise|diagnosis|problem|direction)\b)/i;
const APPROVAL = /\b(?:(?:is|looks) (?:right|fine|correct|sound)|go ahead|ship it)\b/i;
const CONTRAST =
  /\b(?:but|however|(?:al)?though|yet|except|that said|nevertheless|apart from|whereas)\b/i;
const CONTRASTING_SENTENCE = /[.;\n—–] ?(?:but|however|that said|nevertheless|except)\b[^.\n]*/i;
const TURNS_INTO_CONDITION = /^\W*\w+,? only (?:if|when|once|after)\b/i;
const FAULT =
  /\b(?:not|cannot|never|wrong|broken|worse|problem|trouble|block\w+|breaks?|must|flaw\w*|fails?|unfortunately|instead|rather)\b|n['’]t\b/i;
const CONDITION = /\b(?:if|unless|provided|assuming|only|(?:as|so) long as|until)\b/i;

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
    const approves = isOnADetail(verdict) && APPROVAL.test(rest.replace(/^[^,.;]*/, ''));
    if (conditional || approves) return true;
    return form === 'sentence' && /^ (?:with|on)/.test(rest) && CONTRAST.test(sentence);
  }

  if (/[❌✗✘👎⚠🟡🔴]/u.test(phrase) || WITH_A_RIDER.test(rest)) return true;
  if (OPENS_WITH_CONDITION.test(rest) || OPENS_WITH_RESERVATION.test(rest)) return true;

  // A declared verdict stands whatever its reason goes on to grant.
  const [contrast = ''] = CONTRASTING_SENTENCE.exec(rest) ?? [];
  if (OPENS_WITH_CONTRAST.test(rest)) return form !== 'declared' || !REASON_FOLLOWS.test(rest);
  if (form === 'declared') return TURNS_INTO_CONDITION.test(contrast);
  if (form === 'label') return FAULT.test(contrast) || CONDITION.test(contrast);

  // "I agree that it is simple" may only concede a detail before the objection.
  const following = rest.slice(sentence.split(';', 1)[0]?.length);
  if (ONLY_A_PART.test(rest)) return true;
  if (!isAboutThePoint(verdict) && (FAULT.test(rest) || /\w/.test(following))) return true;
  if (rest.startsWith(',') && FAULT.test(following)) return true;
  return CONTRAST.test(rest) || CONDITION.test(sentence);
}

/** True of "I agree." and "I agree with this", but not of "I agree that …". */
export function isAboutThePoint({ rest }: Verdict): boolean {
  if (!/^ (?:with|that|on|about|the|it|this)\b/i.test(rest)) return true;
  return /^ (?:with|on) (?:this|that|it|you|the (?:primary|propos\w+|point|position|plan|approach|choice|recommendation))\b/i.test(
    rest,
  );
}

/** "I agree with Reviewer B" may well mean disagreeing with the point. */
export function isAimedElsewhere({ stance, phrase, rest }: Verdict): boolean {
  if (stance === 'UNSURE') return false;
  if (ABOUT_AN_OBJECTION.test(rest) || ON_A_KEY.test(rest)) return true;

  const object = /^(?: with| ?\((?:per|by|from)?) ?(?:the )?(\S+ ?\S*)/i.exec(rest)?.[1] ?? '';
  const imperative = !/\b(?:I|we)\b|agreed/i.test(phrase) && /^\W*agree$/i.test(phrase);
  return namesOthers(object) || (imperative && AN_INSTRUCTION.test(rest));
}

export function isOnADetail(verdict: Verdict): boolean {
  return verdict.form === 'sentence' && !isAboutThePoint(verdict);
}
