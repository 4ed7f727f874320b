import { mayDissent } from './signs';

const LONGEST_COURTESY = 400;
const ANSWER =
  '(?:review|answer|repl(?:y|ies)|response|verdict|assessment|analysis|feedback|thought|finding|point|take|view)s?';
const WORK =
  '(?:(?:re-?)?(?:check|read|review)|look|open|verify|confirm|trace|search|find|explore|examine|inspect|start|begin|go through|take a|write|give|summari[sz]e|see (?:how|what|whether|if|where))\\b';
/** Each of these opens a clause of courtesy. */
const OPENINGS = [
  /(?:hi|hello|hey|sure|certainly|of course|ok(?:ay)?|alright|understood|got it|good|great|nice|perfect|excellent|done|cheers|best|(?:kind )?regards|lgtm|ship it)(?: \S+){0,4}$/,
  /(?:many )?thanks?\b|(?:I )?(?:hope (?:this|that|it|these)(?: \w+){1,4}$|appreciate)|(?:I['’]m |I am )?(?:happy|glad) to|feel free|let me know|would you like|(?:do you )?want me|if you (?:want|like|have)|good luck/,
  /(?:that|this)(?:['’]s| is| concludes| completes) (?:all|it|everything|my)\b|here you go/,
  new RegExp(
    `(?:here|below|end of|my|the|point)\\b.{0,40}\\b${ANSWER}(?:$| (?:of|on|to|in|for|above|below|stands?|follows?|is (?:complete|unchanged|above|below)))`,
  ),
  new RegExp(
    `(?:let me|let['’]s|I['’]ll|I will|I['’]m going to|I (?:need|want) to) (?:\\w+ )?${WORK}`,
  ),
  /(?:check|read|look|review|search)ing(?: \S+){1,3}$/,
  /I(?:['’]ve| have)?(?: now| also)? (?:(?:re-?)?(?:read|reviewed|checked)|verified (?:it|this|that|each|all|every\w*|the (?:quote|evidence|claim|citation|code|file)s?)(?: \S+){0,4}$|looked|went|gone|examined|traced|finished|enough|what|everything|all|a (?:\w+ )?(?:picture|understanding)|the (?:\w+ )?(?:picture|context))\b/,
  /(?:\w+ ){0,3}(?:looks?|is|are|\w+['’]s) (?:an? )?(?:\w+ )?(?:good|sound|solid|fine|clear|reasonable|thorough|well.\w+)(?: \w+){0,2}$/,
  // What a chat or a terminal puts around an answer.
  /tokens used|thought for|worked for|copy code|show thinking|\w+ said$/,
];
const COURTEOUS = new RegExp(
  `^(?:(?:now|first|next|then|overall|and) )?(?:${OPENINGS.map(({ source }) => source).join('|')})`,
  'i',
);
const BYLINE =
  /^(?:review(?:er|ed(?: \w+)?| target)|date|author|model|round|from|to|brief|(?:\w+ )?session(?: id)?|target(?: \w+)?|inputs?(?: \w+)?|document|commit|branch): .{1,120}$/gim;
/** A name, or the rest of a list. */
const FRAGMENT = /^(?:(?:and|or|then|the) )*\S+(?: and(?: the)? \S+)?$/;
/** Narration that goes on to say what it found. */
const FINDING =
  /\b(?:and|so|because|since) (?:it|they|there|the \w+ (?:is|are|\w+s) )|\b(?:found|notic\w+|note|turns out|point out|flag|add that|why|that (?:\w+ ){1,3}(?:is|are))\b/i;
/** What an agent is about to look for is not yet a fault. */
const SEARCH =
  /\b((?:let me|I['’]ll|I will) (?:\w+ )?(?:check|look|read|see|open|verify|trace|search)\b)(?:([^.,;:\n]{0,60}?) (?:for|how|whether|if) [^.,;:\n]*)?/gi;
const NOTHING =
  /^\W*(?:$|(?:none|nothing(?!,)|n\/a|no(?=\W*$)|nil)(?: (?:new|further|else|more|blocking|to add|identified|noted|found|from me|at this time|for now|beyond [^.]*))*(?: ?[.,;!)—–(]| -|$)|(?:I (?:have|found|see) |there are )?no (?:(?:new|additional|other|further|major|blocking|critical|significant|or) ){0,4}(?:point|concern|issue|risk|finding|problem|blocker|one)s?(?: (?:were |was )?(?:found|identified|noted|introduced|to \w+|from me|here|at this time|beyond [^.]*))?(?: ?[.,;!)—–(]|$))/i;
const FOUND_NOTHING =
  /^(?:(?:I )?(?:have|found|see) |there are )?(?:no (?:finding|issue|concern|problem)s?|nothing)(?: found| to (?:report|fix|add|flag))?$/i;

/** A greeting, a closing, or an agent's account of its steps. Anything else may be a finding. */
export function isCourtesy(text: string): boolean {
  if (text.length > LONGEST_COURTESY) return false;

  const words = (afterNothing(text) ?? text).replace(SEARCH, '$1$2').replace(/`[^`]*`/g, 'code');
  if (mayDissent(words) || FINDING.test(words)) return false;

  const clauses = words
    .replace(BYLINE, '')
    .split(/[.!?,;:](?:\s|$)|[—–\n]| - /)
    .map((each) => each.replace(/^\P{L}+|\P{L}+$/gu, ''))
    .filter(Boolean);
  return clauses.every((each, index) => COURTEOUS.test(each) || (index > 0 && FRAGMENT.test(each)));
}

/** An agent says what it has seen so far, with no sign of a fault, and goes on looking. */
export function isInterimRemark(text: string): boolean {
  const last =
    text
      .trim()
      .split(/[.!?]\s/)
      .at(-1) ?? '';
  const isLooking = text.length <= LONGEST_COURTESY && last.search(SEARCH) >= 0;
  return isLooking && !mayDissent(text.replace(SEARCH, '$1$2'));
}

/** What follows "None." or "No issues found.", or null if the text does not open so. */
export function afterNothing(text: string): string | null {
  const opening = NOTHING.exec(text.split('\n', 1)[0] ?? '')?.[0];
  return opening === undefined ? null : text.slice(opening.length).trim();
}

/** "Looks good to me. No findings.": it says that nothing was found, and the rest is courtesy. */
export function findsNothing(text: string): boolean {
  if (text.length > LONGEST_COURTESY) return false;

  const clauses = text
    .replaceAll('*', '')
    .split(/[.!,;](?:\s|$)|[—–\n]| - /)
    .map((each) => each.trim());
  const rest = clauses.filter((each) => !FOUND_NOTHING.test(each));
  return rest.length < clauses.length && rest.every(isCourtesy);
}
