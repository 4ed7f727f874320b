import { withoutDates } from './date';
import { LINK, LIST_MARKER, withoutEmphasis } from './inline';

/** Ways to find one other record, surest first: a link's target, a file's stem, an id. */
export type Reference = string[];

export interface Links {
  supersedes: Reference[];
  supersededBy: Reference[];
}

const RELATION =
  /(?<by>(?:super[sc]ee?ded|replaced|obsoleted)(?: \([^()]*\)| on \S+)?[ _-]by|ersetzt durch|abgelöst durch|remplacée? par|(?:reemplazad|sustituid|substituíd)[oa] por)|(?<of>super[sc]ee?des|\breplaces|\bobsoletes)|\b(?:amend(?:s|ed)|see|related|extends|refine[sd])\b(?![^[]*\])/gi;
const NAME = /\b(?:(?:adr|rfc|decision)[ #]+\d+|[a-z\d][\w-]*(?:\.m[a-z]+)?)/gi;
/** `3 servers`. */
const QUANTITY = /^\W*[1-9]\d* (?!and |on |in )[a-z]/;
const OPENS_WITH_RELATION =
  /^(?:\W|note|warning|update|this|it|adr|record|decision|document|proposal|has|been|is|was|now)*(?:super[sc]e|replace|obsolete)/i;
const ENDS_WITH_RELATION = /\b(?:(?:super[sc]ee?ded|replaced) by|super[sc]ee?des|replaces):?\s*$/i;
const OPENS_WITH_RECORD = /^(?:\[|(?:adr|rfc)[ -]?\d)/i;
const FILLER = /^(?:and|the)$/i;

export function isPartial(text: string): boolean {
  return /\b(?:part(?:ly|ial|ially)|in part|parts? of|teilweise)\b/i.test(
    text.replaceAll(LINK, ''),
  );
}

/** `This record has been superseded by…`, but not `The old queue is being replaced by…`. */
export function isAboutSuccession(line: string): boolean {
  return OPENS_WITH_RELATION.test(withoutEmphasis(line));
}

/** From sentences such as `Superseded by [15. DNS](0015-dns.md)`. A partial one is no link. */
export function linksIn(lines: string[]): Links {
  const links: Links = { supersedes: [], supersededBy: [] };

  for (const line of unwrapped(lines.map(withoutEmphasis)).filter((each) => !isPartial(each))) {
    const relations = [...line.matchAll(RELATION)];
    for (const [index, { 0: words, index: at, groups }] of relations.entries()) {
      if (/\b(?:not|never|be|nothing) $/i.test(line.slice(0, at))) continue;

      const clause = line.slice(at + words.length, relations[index + 1]?.index);
      if (groups?.by) links.supersededBy.push(...referencesIn(clause));
      if (groups?.of) links.supersedes.push(...referencesIn(clause));
    }
  }
  return links;
}

/** `Superseded by` may end its line, with the records beneath it. Each then gets those words. */
function unwrapped(lines: string[]): string[] {
  let relation = '';
  return lines.map((line) => {
    const item = line.replace(LIST_MARKER, '');
    if (relation && OPENS_WITH_RECORD.test(item)) return `${relation} ${item}`;

    relation = ENDS_WITH_RELATION.test(line) ? line : '';
    return line;
  });
}

/** The records that a clause opens with. What follows them is a remark, and may name others. */
export function referencesIn(clause: string): Reference[] {
  const references: Reference[] = [];
  let rest = clause;

  for (const { 0: link, 1: label = '', 2: target = '', index } of clause.matchAll(LINK)) {
    const before = rest.slice(0, index - (clause.length - rest.length));
    if (references.length > 0 && !/^(?:\W|and)*$/.test(before)) break;

    // The label's number is no help with a record in another repository.
    const isElsewhere = /^(?:https?:|\.\.\/\.\.).*\.md/i.test(target);
    references.push([target, ...(isElsewhere ? [] : namesIn(label).slice(0, 1))]);
    rest = clause.slice(index + link.length);
  }
  return references.length > 0 ? references : namesIn(clause).map((name) => [name]);
}

function namesIn(text: string): string[] {
  if (QUANTITY.test(text)) return [];

  const words = withoutDates(text).match(NAME) ?? [];
  const names = words.filter((word) => !FILLER.test(word));
  const end = names.findIndex((name) => !/\d|\.m/.test(name));
  return end < 0 ? names : names.slice(0, end);
}
