import { mayDissent } from './signs';

const LONGEST_COURTESY = 400;
const GREETING =
  /^(?:hi|hello|hey|thanks?|many thanks|sure|certainly|of course|ok(?:ay)?|alright|understood|got it|good|great|nice|perfect|excellent|done|cheers|best|(?:kind )?regards|(?:I )?(?:hope|appreciate)|(?:I['’]m |I am )?(?:happy|glad) to|feel free|let me know|would you like|(?:do you )?want me|if you (?:want|like|have)|here(?:['’]s| is| are| you)|below|that(?:['’]s| is) (?:all|it|everything|my)|(?:that|this) (?:concludes|completes)|end of|(?:my|the) (?:\w+ )?(?:review|answer|reply|verdicts?|assessment|findings)\b.*\b(?:stands?|follows?|above|below|complete|unchanged))\b/i;
const NEXT_STEP =
  /^(?:(?:now|first|next|then),? )?(?:let me|let['’]s|I['’]ll|I will|I['’]m going to|I (?:need|want) to|(?:check|read|look|review|search)ing)\b/i;
const STEP_TAKEN =
  /^(?:now )?I(?:['’]ve| have)?(?: now| also)? (?:(?:re-?)?(?:read|reviewed|checked)|looked|went|gone|examined|traced|finished|have (?:what|enough|all|everything|a|the)|enough|what|everything|all)\b/i;
const PRAISE =
  /^(?:overall,? )?(?:\w+ ){0,3}(?:looks?|is|are) (?:\w+ )?(?:good|sound|solid|fine|clear|reasonable)(?: to me)?(?: overall)?\W*$|^(?:lgtm|ship it)\W*$/i;
/** A short label, or what a chat or a terminal puts around an answer. */
const FRAME =
  /^(?:[\w'’-]+ ){0,3}[\w'’-]+:$|^(?:tokens used|thought for|worked for|copy code|show thinking)\b|^[\d,]*$/i;
/** Narration that goes on to say what it found. */
const FINDING =
  /[:;—–] ?\w|\b(?:and|so|because|since) (?:it|they|there|the \w+ (?:is|are|\w+s) )|\b(?:found|notic\w+|note that|turns out|point out|flag)\b/i;
const NOTHING =
  /^\W*(?:$|(?:none|nothing|n\/a|no|nil)(?: (?:new|further|else|more|to add|identified|noted|found|from me|at this time|for now|beyond [^.]*))*(?: ?[.,;!)—–(]| -|$)|(?:I (?:have|found|see) |there are )?no (?:(?:new|additional|other|further|major|blocking|critical|significant) ){0,2}(?:point|concern|issue|risk|finding|problem|blocker|one)s?(?: (?:were |was )?(?:found|identified|noted|introduced|to \w+|from me|here|at this time|beyond [^.]*))?(?: ?[.,;!)—–(]|$))/i;

/** A greeting, a closing, or an agent's account of its steps. Anything else may be a finding. */
export function isCourtesy(text: string): boolean {
  if (text.length > LONGEST_COURTESY || mayDissent(afterNothing(text) ?? text)) return false;

  const sentences = (afterNothing(text) ?? text)
    .split(/(?<=[.!?]) |\n/)
    .map((each) => each.replace(/^\P{L}+/u, ''));
  const last = sentences.at(-1) ?? '';
  if (
    /^(?:\w+,? )?let me (?:check|look|read|see|open|verify|trace)/i.test(last) &&
    !FINDING.test(last)
  )
    return true;

  return sentences.every(
    (sentence) =>
      [PRAISE, FRAME].some((form) => form.test(sentence)) ||
      ([GREETING, NEXT_STEP, STEP_TAKEN].some((form) => form.test(sentence)) &&
        !FINDING.test(sentence.replace(/^[\w ]{1,30}[—–] ?(?=here|let me|happy)/i, ''))),
  );
}

/** What follows "None." or "No issues found.", or null if the text does not open so. */
export function afterNothing(text: string): string | null {
  const opening = NOTHING.exec(text.split('\n', 1)[0] ?? '')?.[0];
  return opening === undefined ? null : text.slice(opening.length).trim();
}
