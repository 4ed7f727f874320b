/** A place in a file. `from` and `to` are null when the whole file is meant. */
export interface Place {
  path: string;
  from: number | null;
  to: number | null;
}

const LONGEST_SOURCE = 1000;
const URL_SCHEME = /\b(?!file:)[a-z][a-z+.-]{1,20}:\/\/|^www\./i;
const MARKDOWN_LINK = /^\[[^\]]*\]\(([^()]+)\)$/;
const WRAPPING = /^[\s"'“‘<]+|[\s"'”’>.,;:]+$/g;
/** `:10`, `:10:5`, `:L10-L20`, `#L10-L20`, ` (line 10)`, `, lines 10 to 20`, `(10,5)`. */
const LINES =
  /(?:: ?L?|#L?|[ ,:(]+(?:(?:at|on|around) )?(?:lines? ?|L)|\()~?(\d{1,9})(?:[:C]\d+)?(?: ?(?:[-–—]|\.\.|to) ?L?(\d{1,9}))?(?![\w/])/i;
/** What follows a path without being part of it: `#anchor`, `::symbol`, ` (remark)`, ` — remark`. */
const REMARK = /(?:#|:(?!\/)| \(| [-–—] |, ).*$/;

export function isUrl(source: string): boolean {
  return URL_SCHEME.test(source.trim());
}

/**
 * The places that a source may name, most literal first: a file can be called `notes (1).md`,
 * so only the disk can tell which reading is meant.
 */
export function placesIn(source: string): Place[] {
  const trimmed = source.trim().slice(0, LONGEST_SOURCE);
  const text = (MARKDOWN_LINK.exec(trimmed)?.[1] ?? trimmed)
    .replace(/`|\*\*/g, '')
    .replace(/\s+/g, ' ')
    .replace(WRAPPING, '')
    .replace(/^file:\/\//i, '')
    .replaceAll('\\', '/');

  const places: Place[] = [{ path: text, from: null, to: null }];
  for (const lines of text.matchAll(new RegExp(LINES, 'gi'))) {
    const first = Number(lines[1]);
    const last = Number(lines[2] ?? first);
    const path = text.slice(0, lines.index).replace(WRAPPING, '');
    places.push({ path, from: Math.min(first, last), to: Math.max(first, last) });
  }
  if (places.length === 1) places.push({ path: text.replace(REMARK, ''), from: null, to: null });

  return places.filter((place) => place.path !== '').slice(0, 4);
}

/** Tells a missing file from a source such as "the team wiki" or "npm test output". */
export function looksLikePath({ path, from }: Place): boolean {
  if (/\s/.test(path)) return from !== null && /^\S*\/.*\.\w+$/.test(path);
  return /\.[a-z]\w*$/i.test(path) || (from !== null && path.includes('/'));
}
