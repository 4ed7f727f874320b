import path from 'node:path';

export const NOT_MARKDOWN = 'not a Markdown file';

const MARKDOWN = /\.(?:md|markdown|mdown|mdx)$/i;
const INDEX_PAGE = /^(?:_?index|readme|toc|summary|_sidebar|home)(?:[._-][a-z]{2}(?:-[a-z]{2})?)?$/;
const DATED = /^(?:19|20)\d\d-?[01]\d-?[0-3]\d(?!\d)/;
/** `0007-…`, `adr007-…`, `ARCH-001-…`, `ODH-ADR-Operator-0005-…`. */
const NUMBERED =
  /^(?<prefix>(?:[a-z]{1,12}[-_ ]?){0,1}(?:[a-z]{1,12}[-_ ]){0,3})(?<digits>\d{1,5})(?![a-z\d])/;

/** What a file's name says of it. A record with a folder of its own is known by that folder. */
export interface FileName {
  /** In lower case, without the extension. */
  stem: string;
  isIndexPage: boolean;
  isDated: boolean;
  prefix: string;
  digits: string | null;
}

export function isMarkdown(file: string): boolean {
  return MARKDOWN.test(file);
}

export function nameOf(file: string): FileName {
  const own = stemOf(file);
  const isIndexPage = INDEX_PAGE.test(own);
  const folder = stemOf(path.posix.dirname(file));
  const stem = isIndexPage || (/^(?:adr|decision)$/.test(own) && /\d/.test(folder)) ? folder : own;

  const isDated = DATED.test(stem);
  const { prefix = '', digits = null } = (isDated ? undefined : NUMBERED.exec(stem)?.groups) ?? {};
  return { stem, isIndexPage, isDated, prefix: prefix.replaceAll(/[-_ ]/g, ''), digits };
}

function stemOf(file: string): string {
  const name = path.posix.basename(file).normalize().toLowerCase();
  return name.replace(MARKDOWN, '').replace(/\.html$/, '');
}
