import type { Stance } from '@/machines/stance';

export interface Verdict {
  stance: Stance;
  /**
   * How deliberate it is: declared (`AGREE` as the handoff asks, or "Verdict: Agree"), a word set
   * off by punctuation ("Agree — …"), or part of a sentence ("I agree that …").
   */
  form: 'declared' | 'label' | 'sentence';
  /** The verdict as written, with its subject and any sign before it. */
  phrase: string;
  rest: string;
}

const NOT = "(?:do not|don['’]t|cannot|can['’]t|can not)";
const DEGREE = '(?:partially|partly|somewhat|half)';
const CAVEAT =
  'with (?:(?:a|an|one|two|some|minor|small|few|important) ){0,3}(?:caveat|reservation|condition|change|modification|amendment|tweak|adjustment|revision|exception|qualification)s?';

/** The first that matches counts, so longer phrases come before the words that they contain. */
const PHRASES: [Stance, string][] = [
  ['PARTIAL', `(?:only )?${DEGREE}[ _-](?:dis)?agreed?|(?:mostly|largely|conditionally) agreed?`],
  [
    'PARTIAL',
    `${NOT} (?:fully|entirely|completely) agree|(?:partial|conditional) (?:dis)?agree(?:ment)?`,
  ],
  ['PARTIAL', `agreed?(?:,? | ?[(—–-] ?)(?:${CAVEAT}|in part|partially|partly)(?! to| in)\\)?`],
  ['PARTIAL', 'agreed?(?=,? except\\b)|partial(?:ly)?|partly'],
  ['DISAGREE', `disagreed?(?: as (?:a )?blocker)?|(?:${NOT}|no longer) agree`],
  ['AGREE', 'agreed?|concur'],
  ['UNSURE', 'unsure|not sure|uncertain|undecided|abstain|needs? clarification'],
  ['UNSURE', `(?:unable to|${NOT}|could not|couldn['’]t) (?:verify|confirm|tell|say|judge|assess)`],
  ['UNSURE', '(?:needs? more|not enough|insufficient) (?:info(?:rmation)?|context|evidence|data)'],
];

/** Verdicts only where one is expected: in a topic or a reason they are ordinary words. */
const LOOSE_PHRASES: [Stance, string][] = [
  ['AGREE', 'accept(?:ed)?|approved?|lgtm'],
  ['DISAGREE', 'reject(?:ed)?|object|oppose'],
  ['UNSURE', 'unclear'],
];

const SIGNS = '[^\\p{L}\\p{N}"“\'‘]{0,12}';
const SUBJECT =
  "(?:(?:yes|no), (?=I ))?((?:now )?(?:I|we)(?:['’]m| am| are)? )?" +
  '(?:(?:now|still|also|do|100%|fully|hard|strong(?:ly)?|completely|totally|entirely|absolutely|definitely|respectfully|firmly|must|have to|maintain(?: my)?|remains?|meant) ){0,3}';

/** In small letters and in the middle of a text, these are seldom verdicts. */
export const ORDINARY_WORD =
  /^\W*(?:part(?:ial|ly)(?!.*agree)|uncertain|undecided|not enough|insufficient)/;
export const ON_A_KEY = /^ (?:with|on|about) (?:point )?\[?[A-Z]\d{1,3}\b/;
const SET_OFF = /^(?:$| ?[^\p{L}\p{N}\s'’"“/-]| -|-(?!\p{L})|\n)/u;
const GOES_ON =
  /^ (?:with|that|on|about|because|since|as|here|given|whether|how|if|unless|but|and|too|now|except|without|from|for now|in principle|completely|fully|entirely|strongly|this|it|the)\b/i;

const STRICT = compile(PHRASES);
const LOOSE = compile(LOOSE_PHRASES);

/** The verdict that `text` opens with. Whether it stands is for `isHedged` to say. */
export function verdictAt(text: string): Verdict | null {
  const loose = match(text, LOOSE);
  return match(text, STRICT) ?? (loose && SET_OFF.test(loose.rest) ? loose : null);
}

export function strictVerdictAt(text: string): Verdict | null {
  return match(text, STRICT);
}

function match(text: string, phrases: [Stance, RegExp][]): Verdict | null {
  for (const [stance, pattern] of phrases) {
    const [phrase, subject, words = ''] = pattern.exec(text) ?? [];
    if (phrase === undefined) continue;

    const rest = text.slice(phrase.length);
    const form = formOf(words, rest, subject !== undefined);
    return form && { stance, form, phrase, rest };
  }
  return null;
}

function formOf(words: string, rest: string, hasSubject: boolean): Verdict['form'] | null {
  if (words === 'PARTIAL' && /^ [A-Z]{2,} [A-Z]{2}/.test(rest)) return null;

  const goesOn = GOES_ON.test(rest);
  if (!/[a-z]/.test(words) && !/^ (?:with|that|on|if|but)\b/.test(rest)) return 'declared';

  // Copied text loses punctuation ("Agree It fits"), but "Partial Index" is a title.
  const runsOn = /(?:agree|unsure)$/i.test(words) && /^ [A-Z][a-z]/.test(rest);
  if ((SET_OFF.test(rest) || runsOn) && !goesOn) {
    return hasSubject || rest.startsWith(',') ? 'sentence' : 'label';
  }

  // "Partial index" and "agreed that day" are not verdicts.
  if (/^part(?:ial|ially|ly)$/i.test(words) && !ON_A_KEY.test(rest)) return null;
  return goesOn ? 'sentence' : null;
}

function compile(phrases: [Stance, string][]): [Stance, RegExp][] {
  return phrases.map(([stance, source]) => [
    stance,
    new RegExp(`^${SIGNS}${SUBJECT}(${source})(?![\\p{L}\\p{N}_])`, 'iu'),
  ]);
}
