import { dateIn, withoutDates } from './date';
import { LIST_MARKER, wordsOf } from './inline';
import { isPartial } from './links';

export type AdrStatus = 'accepted' | 'proposed' | 'rejected' | 'deprecated' | 'superseded';

/** Word beginnings. One that ends in `$` is a whole word. */
const WORDS: Record<AdrStatus, string> = {
  superseded:
    'super[sc]ee?ded|replaced by|obsoleted by|ersetzt durch|abgelöst|remplacée? par|reemplazad|sustituid|substituíd|замен[её]н|置換|置き換え|已取代|已替代|대체됨',
  deprecated:
    'deprecated|obsolete|reverted|retired|revoked|archived|veraltet|obsolète|déprécié|obsolet[oa]|depreciad|устарел|非推奨|廃止|已弃用|已废弃|폐기',
  rejected:
    'rejected|declined|abandoned|withdrawn|cancell?ed|abgelehnt|verworfen|rejeté|refusé|rechazad|rejeitad|отклон|却下|已拒绝|거부|기각',
  proposed:
    'propos|draft|pending|review$|on hold|open$|wip$|in progress|discussion|deferred|postponed|last call|rfc$|vorgeschlagen|vorschlag|entwurf|brouillon|propuest|borrador|rascunho|предлож|черновик|提案|検討中|草案|提议|제안',
  accepted:
    'accepted|approved|adopted|agreed|decided|active$|implemented|final$|done$|completed?$|ratified|akzeptiert|angenommen|beschlossen|accepté|approuvé|adopté|aceptad|aprobad|aceit[oa]|aprovad|accettat|geaccepteerd|принят|承認(?!待)|採用|採択|已接受|已采纳|已批准|승인|채택',
};

const PATTERNS = Object.entries(WORDS).map(([status, words]) => ({
  status: status as AdrStatus,
  pattern: new RegExp(`(?<![a-zа-я])(?:${words.replaceAll('$', '\\b')})`, 'i'),
}));

const NEGATED = /(?:\b(?:not|never|be|nicht|non|no|não|не)(?: yet| been| longer)? |[未不])$/i;
const CONDITIONAL = /\b(?:until|unless|once|if|when|whether|before)\b[^.,;]*$/i;
const OTHER_RECORD = /^(?:super[sc]edes|amend|replaces|clarifie|extend|relate|see\b|depends)/i;
/** An empty tick box, or a template's `Superseded by: N/A`. */
const UNUSED = /^\[ \]|^super[sc]ee?ded by(?::\W*|:?\W*(?:n\/?a|none|nothing|null)\W*)$/i;

/** In the order in which a record passes through them. */
const STAGES: AdrStatus[] = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'];
/** Around a later stage, as in `Accepted, but later reverted`, and not `…, rejected orders stay`. */
const BEFORE_STAGE = /(?:[,;.]|\b(?:then|later|now|since))\s*$/i;
const STAGE_ALONE = /^(?:\[x\] )?\P{L}*\p{L}+(?: (?:on|in|by|as of)\b.*|\P{L}*)$/iu;

/**
 * The status that some lines give, with the words that give it. Of a history the latest entry
 * counts. Null for words that name no status, or a template's list of them all.
 */
export function statusIn(source: string[]): { status: AdrStatus | null; wording: string } {
  const lines = source
    .map((line) => wordsOf(line).replace(LIST_MARKER, ''))
    .filter((line) => line !== '' && !UNUSED.test(line) && !OTHER_RECORD.test(line));
  const stated = lines.flatMap((wording) => {
    const status = statusOfLine(wording);
    return status ? { status, wording, date: dateIn(wording) ?? '' } : [];
  });

  const history = stated.every(({ date }) => date !== '') ? stated : [];
  const chosen =
    history.toSorted((a, b) => a.date.localeCompare(b.date)).at(-1) ??
    stated.find(({ status }) => status === 'superseded') ??
    furthest([...stated.slice(0, 1), ...stated.filter(({ wording }) => STAGE_ALONE.test(wording))]);
  return { status: chosen?.status ?? null, wording: chosen?.wording ?? lines[0] ?? '' };
}

/** A template's `proposed | accepted | superseded by …`, of which nobody has chosen one. */
export function isListOfChoices(line: string): boolean {
  const text = ownPartOf(wordsOf(line));
  const { length } = statusesIn(text);
  return length > 2 ? /[|/]/.test(text) : length === 2 && /^\W*\w+ ?[|/] ?\w+\W*$/.test(text);
}

function statusOfLine(line: string): AdrStatus | null {
  const text = ownPartOf(line);
  const named = statusesIn(text);
  const [first] = named;
  if (!first || isListOfChoices(line)) return null;

  if (named.some(({ status }) => status === 'superseded')) {
    // What is superseded in part still stands for the rest.
    if (!isPartial(text)) return 'superseded';
    return first.status === 'superseded' ? 'accepted' : first.status;
  }

  const later = named.filter(
    ({ at }) => BEFORE_STAGE.test(text.slice(0, at)) && STAGE_ALONE.test(text.slice(at)),
  );
  return furthest([first, ...later])?.status ?? null;
}

/** Without what it says of other records, and without the stages before an arrow. */
function ownPartOf(line: string): string {
  const [own = ''] = withoutDates(line).split(/\b(?:super[sc]edes|replaces|amends)\b/i);
  return own.split(/→|->/).at(-1) ?? '';
}

function statusesIn(text: string): { status: AdrStatus; at: number }[] {
  return PATTERNS.flatMap(({ status, pattern }) => {
    const at = text.search(pattern);
    const before = text.slice(0, at);
    return at < 0 || NEGATED.test(before) || CONDITIONAL.test(before) ? [] : [{ status, at }];
  }).sort((a, b) => a.at - b.at);
}

function furthest<Entry extends { status: AdrStatus }>(entries: Entry[]): Entry | undefined {
  return entries.toSorted((a, b) => STAGES.indexOf(b.status) - STAGES.indexOf(a.status))[0];
}
