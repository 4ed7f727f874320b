import { dateIn, withoutDates } from './date';
import { isEarlier, isHedged } from './hedges';
import { LINK } from './inline';
import { referencesIn, type Reference } from './links';
import { openingWord, type Meaning } from './status-words';

/**
 * What a clause says of the record itself. A clause makes a claim only if its status word has no
 * other subject, so `section 2 is superseded` makes none, whatever the thing is called.
 */
export interface Claim {
  meaning: Meaning;
  /**
   * `part` says so in a word. `some` names a scope, as in `superseded for Windows`. `unclear` is
   * `superseded ADR-2`, which may run either way.
   */
  extent: 'whole' | 'part' | 'some' | 'unclear';
  /** Nothing follows the word but when, why or by what, as opposed to `rejected orders stay`. */
  isPlain: boolean;
  /** `Accepted once security signs off`, or `Final draft`. */
  isHedged: boolean;
  /** `Reinstated`, which can only come after a retirement. */
  isReturn: boolean;
  /** `Originally rejected`, or `was: rejected`. */
  isEarlier: boolean;
  /** `Later rejected`. */
  isLater: boolean;
  /**
   * What stands before it in its statement. `self` is `This ADR is`. After `prose` it may be about
   * that instead.
   */
  follows: 'nothing' | 'self' | 'claim' | 'arrow' | 'prose';
  references: Reference[];
  date: string | null;
  statement: string;
}

interface Clause {
  /** The mark that it comes after. */
  mark: string;
  start: number;
  text: string;
}

/** In a masked text a link is a run of `¤`, and a record's id is too. */
const ID = /\b(?:adr|rfc)s?[-_ ]?\d[\w-]*(?:\.md)?|\b\d{3,}-[a-z][\w-]*(?:\.md)?/gi;
const MARKS =
  /([.!?](?=\s|$)|[;；。|,，、:：()（）—–·→]|[-=]+>|\s-+\s|\s(?=(?:and|but|und|aber)\s(?!¤))|\s(?=(?:then |later |now )?super[sc]ee?ded)(?<=\b(?:accepted|approved)\s+))/i;
const UNTICKED = /☐ ?\p{L}+/gu;
const ENDS_SENTENCE = /[.!?;；。|]/;
const SELF =
  /^(?:(?:this|the) (?:adr|decision(?: record)?|record|document|proposal|rfc)\b(?!['’])|diese[rs]? (?:adr|entscheidung)|(?:この|本) ?(?:adr|決定) ?は)/iu;
const FILLER =
  /^(?:[^\p{L}¤]+|(?:and|but|then|later|now|since|subsequently|this|it|decision|is|was|has|been|status|note|warning|important|caution|updated?|as of|on(?! hold)|x|(?:whol|ful|entire|complete|formal|original|initial|current|provisional|retroactive)ly|und|aber|ist|wurde|später|inzwischen|am|seit|vollständig|hinweis|durch ¤+)(?!\p{L})|¤+ ?(?:によって|により|で|に))/iu;
const PART =
  /\b(?:part(?:ly|ial|ially)|in parts?|mostly|largely|teilweise|in teilen|parcialmente|partiellement)\b|一部[をが]?|部分的?に?/iu;
/** Narrows a claim when it comes straight after the word, or after the records that it names. */
const SCOPE =
  /^(?:['’]s\b|§|(?:only|for(?! (?:the )?reasons?)|regarding|concerning|where|insofar|as (?:to|regards)|with (?:respect|regard)|(?:on|in) +(?! |favou?r|full|its entirety|version|release|pr\b|commit|[vq]?\d|¤|by\b|$)|sections?|decisions? \d|points?|items?|clauses?|für|bezüglich|hinsichtlich|nur|abschnitt)(?:\b|(?<= )))/i;
const NARROWING_REMARK =
  /\b(?:only|sections?|except|rest|nur|abschnitt)\b|§|のみ|だけ|^\s*(?:for|regarding|(?:decision|point|item) \d)/i;
const POINTER = /^\s*(?:see|cf|siehe)\b/i;
const LATER = /^\s*(?:(?:and|but) )?(?:then|later|now)\b/i;
const TO_OWN_SECTION = /^[^[]*\[[^[\]]*\]\(#/;
const PLAIN =
  /^[^\p{L}]*(?:$|(?:by|with|on|in|as|since|because|due to|after|durch|von|am|seit|par|por)\b)/iu;
const CONDITION = /\b(?:until|unless|once|if|when|sobald|wenn)\b/i;
const RETURN = /^(?:reinstated|re-?(?:accepted|approved|adopted|activated))/i;
const ABOUT_A_DETAIL = /^\W*(?:amend|addend|nachtrag|ergänz|追記|補足)/i;
const REPLACES_THIS = /^\s*¤+ (?:super[sc]edes|replaces) this(?: one| adr| decision| record)?\s*$/i;

export function claimsIn(statement: string): Claim[] {
  const clauses = clausesOf(masked(statement));
  const claims: Claim[] = [];
  let hasProse = false;
  /** The sentence has turned to something else. A remark in brackets ends with them. */
  let isAside = false;
  let wasAside = false;

  /** A word that comes with its day or its successor can be told from a verdict on a detail. */
  function followed({ mark }: Clause, claim: Omit<Claim, 'follows'>): Claim['follows'] {
    if (/[>→]/.test(mark) && !hasProse) return 'arrow';
    if (!hasProse) return claims.length > 0 ? 'claim' : 'nothing';
    if (isAside || isBare(claim)) return 'prose';
    return claims.length > 0 || mark === '|' ? 'claim' : 'prose';
  }

  for (const [index, clause] of clauses.entries()) {
    if (/[(（]/.test(clause.mark)) wasAside = isAside;
    if (/[)）]/.test(clause.mark)) isAside = wasAside;
    if (ENDS_SENTENCE.test(clause.mark)) isAside = false;

    const { rest, namesItself } = afterLead(clause.text);
    if (rest === '') continue;

    const label = clause.mark === ':' ? (clauses[index - 1]?.text ?? '') : '';
    const claim = claimOf(statement, clause, label, rest, clauses.slice(index + 1));
    const isOfDetail = ABOUT_A_DETAIL.test(statement) || (isAside && !LATER.test(clause.text));
    if (claim && namesItself) {
      claims.push({ ...claim, follows: 'self' });
    } else if (claim && !isOfDetail) {
      claims.push({ ...claim, follows: followed(clause, claim) });
    } else {
      isAside = hasProse = true;
    }
  }
  return claims;
}

export function isBare({ date, references }: Pick<Claim, 'date' | 'references'>): boolean {
  return date === null && references.length === 0;
}

/** Of the same length, so that a place in it is a place in the statement. */
function masked(statement: string): string {
  const hide = (text: string): string => '¤'.repeat(text.length);
  const unlinked = statement
    .replaceAll(LINK, (link, label: string) =>
      openingWord(label)?.length === label.length ? label.padEnd(link.length) : hide(link),
    )
    .replaceAll(ID, hide)
    .replaceAll(UNTICKED, (choice) => ' '.repeat(choice.length));
  return withoutDates(unlinked).replaceAll(/[`*_]/g, ' ');
}

function clausesOf(text: string): Clause[] {
  const pieces = ['', ...text.split(MARKS)];
  const clauses: Clause[] = [];
  for (let index = 0, start = 0; index < pieces.length; index += 2) {
    const [mark = '', words = ''] = pieces.slice(index, index + 2);
    clauses.push({ mark, start: start + mark.length, text: words });
    start += mark.length + words.length;
  }
  return clauses;
}

/** Without the words that may come before a status, as in `but this ADR was later`. */
function afterLead(text: string): { rest: string; namesItself: boolean } {
  let rest = text;
  let namesItself = false;
  for (;;) {
    const self = SELF.exec(rest);
    const part = PART.exec(rest);
    const lead = self ?? FILLER.exec(rest) ?? (part?.index === 0 ? part : null);
    if (!lead) return { rest, namesItself };
    namesItself ||= self !== null;
    rest = rest.slice(lead[0].length);
  }
}

function claimOf(
  statement: string,
  { start, text }: Clause,
  label: string,
  rest: string,
  later: Clause[],
): Omit<Claim, 'follows'> | null {
  const word = REPLACES_THIS.test(text)
    ? { meaning: 'superseded' as const, length: rest.length }
    : openingWord(rest.trimEnd());
  if (!word) return null;

  const end = start + text.length - rest.length + word.length;
  const sentence = later.slice(
    0,
    indexOrEnd(later, ({ mark }) => ENDS_SENTENCE.test(mark)),
  );
  const remarks = sentence.filter((each) => /[\p{L}¤]/u.test(each.text));
  const tail = rest.slice(word.length);
  // In `Superseded by: ADR-9 for Windows` the colon ends nothing.
  const isLabel = remarks[0]?.mark === ':' && /^\s*(?:by)?\s*$/i.test(tail);
  const object = isLabel ? `${tail} ${remarks.shift()?.text}` : tail;
  const last = sentence.at(-1) ?? { start, text };

  const namesFirst = text.slice(0, end - start).includes('¤');
  const written = statement.slice(namesFirst ? start : end, last.start + last.text.length);
  const takesObject = word.meaning === 'superseded' && /^\s*¤/.test(object);
  // German has one word for both directions, and always says `ersetzt durch` for the passive.
  const replaces = /^ersetzt/i.test(rest) && /^\s*(?!durch|von|am\b)\S/i.test(object);
  const meaning = replaces ? 'supersedes' : word.meaning;
  const remark = remarks[0]?.text ?? '';
  const extent = TO_OWN_SECTION.test(written) ? 'some' : extentOf(text, object, remark);
  return {
    meaning,
    extent: takesObject && !replaces ? 'unclear' : extent,
    isPlain: PLAIN.test(object) && !CONDITION.test(object),
    isHedged: isHedged({ meaning, word: rest.slice(0, word.length), object, remark }),
    isReturn: RETURN.test(rest),
    isEarlier:
      isEarlier(label) ||
      isEarlier(text.slice(0, text.length - rest.length + word.length)) ||
      isEarlier(/^[\s\d]*(?:at first|\w+)\s*$/.exec(tail)?.[0] ?? ''),
    isLater: /\b(?:then|later|now|subsequently|since|update|später|inzwischen)\b/i.test(
      label + text,
    ),
    references: referencesIn(meaning === 'supersedes' ? written : withoutPreposition(written)),
    date: dateIn(statement.slice(start, last.start + last.text.length)) ?? dateIn(statement),
    statement,
  };
}

function extentOf(clause: string, object: string, remark: string): Claim['extent'] {
  if (PART.test(`${clause} ${object}`) || PART.exec(remark.trim())?.index === 0) return 'part';

  const afterRecords = object.replace(/^(?:[\s¤#\d[\]&/]|\b(?:by|durch|and|on(?=\s\s)))+/i, '');
  const isNarrowed = NARROWING_REMARK.test(remark) && !POINTER.test(remark);
  return SCOPE.test(afterRecords) || isNarrowed ? 'some' : 'whole';
}

function withoutPreposition(text: string): string {
  return text.replace(/^[^[]{0,30}?(?<![a-z])(?:by|with|durch|von|par|por)\b/i, '');
}

function indexOrEnd<Item>(items: Item[], test: (item: Item) => boolean): number {
  const index = items.findIndex(test);
  return index < 0 ? items.length : index;
}
