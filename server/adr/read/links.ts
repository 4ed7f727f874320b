import { withoutDates } from './date';
import { LINK } from './inline';

/** Ways to find one other record, surest first: a link's target, a file's stem, an id. */
export type Reference = string[];

const NAME = /\b(?:(?:adr|rfc|decision)[ #]+\d+|[a-z\d][\w-]*(?:\.m[a-z]+)?)/gi;
/** `3 servers`. */
const QUANTITY = /^\W*[1-9]\d* (?!and |on |in )[a-z]/;
const BEFORE_LINKS = /^(?:[\W\d]|the|adr|decision|record)*$/i;
const BETWEEN_LINKS = /^(?:\W|and)*$/;
const FILLER = /^(?:and|the)$/i;

/** The records that a clause opens with. What follows them is a remark, and may name others. */
export function referencesIn(clause: string): Reference[] {
  const references: Reference[] = [];
  let rest = clause;

  for (const { 0: link, 1: label = '', 2: target = '', index } of clause.matchAll(LINK)) {
    const before = rest.slice(0, index - (clause.length - rest.length));
    if (!(references.length > 0 ? BETWEEN_LINKS : BEFORE_LINKS).test(before)) break;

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
