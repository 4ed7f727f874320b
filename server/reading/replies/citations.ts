import type { Line } from './layout/line';
import type { ReadQuote } from './receipt';

const LINES = '(?::L?\\d+(?:[-–:]L?\\d+)?|#L\\d+(?:-L?\\d+)?|,? \\(?lines? \\d+(?:[-–]\\d+)?\\)?)';
const PATH = '[\\w@~./\\\\][^\\s`*"<>,]{0,200}?';
const FILE = `${PATH}\\.[a-z]\\w{0,9}`;
const SOURCE = `[\`*]{0,3}(?<source>${PATH}${LINES}|${FILE}|https?://\\S+)[\`*]{0,3}`;
const QUOTE = '(?:`` ?(?<long>.+?) ?``(?!`)|`(?<code>[^`]+)`|["“](?<prose>[^"“”]+)["”])';
const JOINER = '(?: (?:reads|says))?[ :,—–→-]{1,4}';
/** Words after a code span make it the subject of a remark, as in "`lock()` is missing". */
const NO_REMARK = '(?! ?[a-z])';

const EVIDENCE_LABEL = /(?:^\W{0,4}[Ee]vidence|\bEVIDENCE)\**(?::\**|$| [—–-])\s*/;
const EVIDENCE_FORMS = [
  new RegExp(
    `(?:^|[;,] )${SOURCE}${JOINER}${QUOTE}(?! (?:is|are|was|should|would|never|does)\\b)`,
    'g',
  ),
  new RegExp(`^${QUOTE} (?:\\(|[—–-] |in |at )${SOURCE}\\)?\\.?$`, 'g'),
  // Text copied from a rendered chat has lost its backticks.
  new RegExp(`^${SOURCE} (?<code>[^\`]+[;{])$`, 'g'),
];
const PAIR_IN_PROSE = new RegExp(
  `(?:^|[.:(] ?|\\b[Ss]ee )\`?(?<source>${FILE}${LINES})\`?${JOINER}\`(?<code>[^\`]{8,})\`${NO_REMARK}`,
  'g',
);
const SOURCE_ALONE = new RegExp(`^${SOURCE}:?$`);
const SUGGESTION =
  /\b(?:add|change|replace|instead|should|use|fix|suggest\w*|missing|try|write|insert|propos\w+)\b/i;
const LONGEST_LINE = 2000;

/**
 * The quotes that a reviewer offers for checking. A false "not found" would count against the
 * reviewer, so code that is only mentioned or suggested is left alone.
 */
export function quotesIn(own: { line: Line; key: string | null }[]): ReadQuote[] {
  const quotes = new Map<string, ReadQuote>();
  let listRank = Infinity;

  for (const [index, { line, key }] of own.entries()) {
    if (line.kind === 'code' || line.kind === 'quote') continue;

    const raw = line.raw.trim().slice(0, LONGEST_LINE);
    const label = EVIDENCE_LABEL.exec(raw);
    const text = label ? raw.slice(label.index + label[0].length) : raw;
    const listed = line.rank > listRank;
    if (!listed) listRank = label && text === '' ? line.rank : Infinity;

    const found = label || listed ? asEvidence(text, own[index + 1]?.line) : inProse(text);
    for (const { source, quote } of found) {
      const id = JSON.stringify([key, source, quote]);
      if (!quotes.has(id)) quotes.set(id, { source, quote, key, line: line.number });
    }
  }
  return [...quotes.values()];
}

/** An EVIDENCE line that holds a quote. */
export function isCitation({ raw }: Line): boolean {
  const label = EVIDENCE_LABEL.exec(raw);
  return (
    label?.index === 0 && asEvidence(raw.slice(label[0].length, LONGEST_LINE), undefined).length > 0
  );
}

function asEvidence(text: string, next: Line | undefined): Pick<ReadQuote, 'source' | 'quote'>[] {
  const source = SOURCE_ALONE.exec(text)?.groups?.source;
  if (source && next?.kind === 'code' && next.text !== 'diff') {
    return [{ source, quote: next.raw.trimEnd() }];
  }
  return EVIDENCE_FORMS.flatMap((form) => pairs(text, form));
}

function inProse(text: string): Pick<ReadQuote, 'source' | 'quote'>[] {
  if (!text.includes('`') || SUGGESTION.test(text.replace(/`[^`]*`/g, ''))) return [];

  // A lone name or call refers to code. It does not quote it.
  return pairs(text, PAIR_IN_PROSE).filter(({ quote }) => /\S \S/.test(quote));
}

function pairs(text: string, form: RegExp): Pick<ReadQuote, 'source' | 'quote'>[] {
  return [...text.matchAll(form)].map(({ groups = {} }) => ({
    source: groups.source ?? '',
    quote: groups.long ?? groups.code ?? groups.prose ?? '',
  }));
}
