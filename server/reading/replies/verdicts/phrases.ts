import type { Stance } from '@/machines/stance';

export interface Verdict {
  stance: Stance;
  /**
   * How deliberate it is: declared (`AGREE` as the handoff asks, or "Verdict: Agree"), a word set
   * off by punctuation ("Agree — …"), or part of a sentence ("I agree that …").
   */
  form: 'declared' | 'label' | 'sentence';
  /** A word such as "valid", which is a verdict only where one is expected. */
  isLoose: boolean;
  /** The verdict as written, with its subject and any sign before it. */
  phrase: string;
  rest: string;
}

// A verdict is put together from a word for yes or for no, and what denies, limits or completes it.
const NOT = "(?:do not|don['’]t|cannot|can['’]t|can not|could not|couldn['’]t)";
const YES =
  'accept(?:ed)?|ratif(?:y|ied)|approved?|valid|conceded?|resolved|addressed|fixed|confirmed|verified|correct|support(?:ed)?|endorsed?|adopt(?:ed)?';
/** Alone, these often only concede something before the objection. Denied or limited, they are plain. */
const ANY_YES = `${YES}|accurate|adequate|justified|validated|applied|incorporated|acceptable|sound|reasonable|legitimate|true|right|reproduc(?:ed|ible)|implemented|done|pass(?:ed)?`;
/** These are a yes only with nothing after them. */
const BARE_YES =
  'keep|green|implemented|passed|done|closed|applied|incorporated|validated|accurate';
const NO = `reject(?:ed)?|object|opposed?|defend(?:ed)?|push(?:ing|ed)? ?back|disputed?|rebut(?:ted)?|refuted?|contest(?:ed)?|declined?|challenged?|countered|dismissed|wrong|(?:in|un)(?!verified|confirmed|done)(?:${ANY_YES}|sufficient|founded|necessary)|won['’]?t ?fix`;
const PARTLY =
  '(?:only )?(?:partial(?:ly)?|partly|somewhat|half|mostly|largely|conditional(?:ly)?|qualified)[ _-]';
const WITH_CHANGES =
  '(?:,? | ?[(—–-] ?)(?:(?:with|but) (?:\\w+ ){0,2}(?:caveat|note|nuance|counter|edit|reservation|condition|change|modification|amendment|tweak|adjustment|revision|exception|qualification|refinement)s?|in part|partial(?:ly)?|partly|modified|amended)(?! to| in)\\)?';
const IN_FULL = `(?: (?:as[ -](?:is|written|stated|proposed)|in full|fully|correct|valid|point|finding))?`;
/** "Accept the aim, reject the means": both in one sentence, and on no other point. */
const thenAlso = (other: string): string =>
  `(?=(?:(?![A-Z]\\d)[^.:!?]){0,60}(?:[,;]| but) (?:but )?(?:I )?(?:${other}) (?:the|on|with|as|in) (?!\\[?[A-Z]\\d|Reviewer))`;

/** The first that matches counts, so longer phrases come before the words that they contain. */
const STRICT = compile([
  ['PARTIAL', `${PARTLY}(?:dis)?agree(?:d|ment)?|${NOT} (?:fully|entirely|completely) agree`],
  [
    'PARTIAL',
    `agreed?${WITH_CHANGES}|disagree \\(?(?:in part|partially|partly)\\)?|agreed?(?=,? except\\b)|${PARTLY}(?:${ANY_YES}|concession)|partial(?:ly)?|partly`,
  ],
  [
    'PARTIAL',
    `(?:agreed?|accept(?:ed)?)${thenAlso(`disagree|${NO}`)}|reject(?:ed)?${thenAlso('accept(?:ed)?')}`,
  ],
  [
    'DISAGREE',
    `disagree(?:d|ment(?=\\W*$|\\.))?(?: as (?:a )?blocker)?|(?:${NOT}|no longer) agree`,
  ],
  ['AGREE', 'agreed?|concur'],
  ['UNSURE', 'unsure|not sure|uncertain|undecided|abstain|needs? (?:clarification|verification)'],
  ['UNSURE', `(?:unable to|${NOT}) (?:verify|confirm|tell|say|judge|assess)|(?:not |un)verified`],
  ['UNSURE', '(?:needs? more|not enough|insufficient) (?:info(?:rmation)?|context|evidence|data)'],
]);
const LOOSE = compile([
  [
    'PARTIAL',
    `(?:${ANY_YES}|yes)${WITH_CHANGES}|(?:${NO}) in part|not (?:fully|entirely) (?:${ANY_YES})|amber|overstated|change to|change(?=\\.)|modify|amend|revise|needs? (?:changes|revision|work)`,
  ],
  [
    'DISAGREE',
    `(?:not|${NOT}) (?:yet )?(?:${ANY_YES}|applicable|convinced|an? (?:bug|defect))|agree\\? \\W{0,4}no`,
  ],
  [
    'DISAGREE',
    `${NO}|fail(?:ed)?|false(?: claim| positive)?|request changes|still open|(?:drop|red|blocker)(?= [/(—–-]|\\W*$)`,
  ],
  [
    'AGREE',
    `(?:${YES})${IN_FULL}|(?:${BARE_YES})(?=\\W*$)|pass|good (?:catch|point)|lgtm|agree\\? \\W{0,4}yes`,
  ],
  ['UNSURE', 'unclear'],
]);

// Apart from the phrases, because a Unicode class that ignores case takes milliseconds to compile.
const SIGNS = /^[^\p{L}\p{N}"“'‘]{0,12}/u;
const WORD_GOES_ON = /^[\p{L}\p{N}]/u;

const SET_OFF =
  /^(?![.(]\w)(?:$| ?[^\p{L}\p{N}\s'’"“`/-]| -| \/ (?=[A-Z]{3}|counter)|-(?!\p{L})|`(?!\w))/u;
const QUALIFIER = /^ (?:\w+ly|and|but|as|because|since|in|by|via)\b/;
const OBJECT = /^ (?:the|this|for|on)\b/;
const GOES_ON =
  /^ (?:with|that|on|about|because|since|as|here|given|whether|how|if|unless|but|and|too|now|except|without|from|for now|in principle|completely|fully|entirely|strongly|this|it|the|both)\b/i;

const LONGEST_SLOT = 6;
const DENYING = /\b(?:not?|never|nothing|if|was|were)\b|n['’]t\b/i;

/** The verdict that `text` opens with. Whether it stands is for `isInDoubt` to say. */
export function verdictAt(text: string): Verdict | null {
  return (/^agree\? /i.test(text) ? null : match(text, STRICT)) ?? match(text, LOOSE);
}

/**
 * Where a label or a column says that a verdict stands, dissent may have other words around it:
 * "Likely partially valid". Agreement may not, since any word could limit it.
 */
export function verdictInSlot(text: string): Verdict | null {
  const [slot = ''] = /^\W*[\p{L}'’ -]+/u.exec(text) ?? [];
  const plain = verdictAt(text);
  const words = slot.split(' ');
  if (plain || words.length > LONGEST_SLOT) return plain;

  for (const [at, word] of words.entries()) {
    const tail = words.slice(at).join(' ');
    const stance = [...STRICT, ...LOOSE].find(([, pattern]) => pattern.test(tail))?.[0];
    if (stance === 'AGREE') break;
    if (stance)
      return { stance, form: 'label', isLoose: true, phrase: slot, rest: text.slice(slot.length) };
    if (DENYING.test(word)) break;
  }
  return null;
}

function match(text: string, phrases: [Stance, RegExp][]): Verdict | null {
  const [signs = ''] = SIGNS.exec(text) ?? [];
  for (const [stance, pattern] of phrases) {
    const [said, subject, words = ''] = pattern.exec(text.slice(signs.length)) ?? [];
    if (said === undefined) continue;

    const phrase = signs + said;
    const rest = text.slice(phrase.length);
    if (WORD_GOES_ON.test(rest)) continue;

    const isLoose = phrases === LOOSE;
    if (isLoose && !SET_OFF.test(rest) && !(subject && GOES_ON.test(rest))) {
      const isQualified =
        (/(?:ed|valid)$/i.test(words) || !/[a-z]/.test(words)) &&
        (QUALIFIER.test(rest) || (stance !== 'AGREE' && OBJECT.test(rest)));
      return isQualified ? { stance, form: 'sentence', isLoose, phrase, rest } : null;
    }

    const form = formOf(words, rest, subject !== undefined);
    return form && { stance, form, isLoose, phrase, rest };
  }
  return null;
}

function formOf(words: string, rest: string, hasSubject: boolean): Verdict['form'] | null {
  if (words === 'PARTIAL' && /^ [A-Z]{2,} [A-Z]{2}/.test(rest)) return null;
  if (/^-\p{L}/u.test(rest)) return null;
  if (!/[a-z]/.test(words) && !/^ (?:with|that|on|if|but)\b/.test(rest)) return 'declared';

  // Copied text loses punctuation ("Agree It fits"), but "Partial Index" is a title.
  const goesOn = GOES_ON.test(rest);
  const runsOn = /(?:agree|unsure)$/i.test(words) && /^ [A-Z][a-z]/.test(rest);
  if ((SET_OFF.test(rest) || runsOn) && !goesOn)
    return hasSubject || rest.startsWith(',') ? 'sentence' : 'label';

  // "Partial index" and "agreed that day" are not verdicts.
  if (/^part(?:ial|ially|ly)$/i.test(words) && !/^ on \[?[A-Z]\d/.test(rest)) return null;
  return goesOn ? 'sentence' : null;
}

function compile(phrases: [Stance, string][]): [Stance, RegExp][] {
  const opening =
    "^(?:(?:yes|no), (?=I |agreed))?((?:now )?(?:I|we)(?:['’]m| am| are)? )?" +
    '(?:(?:now|still|also|already|do|100%|full|fully|hard|strong(?:ly)?|completely|totally|entirely|absolutely|definitely|respectfully|firmly|must|have to|maintain(?: my)?|remains?|meant) ){0,3}';
  return phrases.map(([stance, source]) => [
    stance,
    new RegExp(`${opening}(${source})(?!\\w)`, 'i'),
  ]);
}
