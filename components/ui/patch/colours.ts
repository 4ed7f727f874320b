import { markEdits, tokenize, type HunkTokens, type TokenizeOptions } from 'react-diff-view';
import { refractor } from 'refractor';
import tsx from 'refractor/tsx';
import type { PatchFile } from './files';

/** Colouring runs in the page's own thread, so a minified or enormous file goes without. */
const MOST_CHARACTERS = 100_000;
const LONGEST_LINE = 1000;
const LAST_LINE = 50_000;

refractor.register(tsx);
refractor.alias({
  javascript: ['mjs', 'cjs'],
  typescript: ['mts', 'cts'],
  rust: 'rs',
  c: 'h',
  cpp: ['cc', 'hpp'],
  ini: 'toml',
});

/** The viewer expects the list that refractor gave before it returned a tree. */
const highlighter = {
  highlight: (text: string, language: string) => refractor.highlight(text, language).children,
};

export function coloursOf({ path, hunks }: PatchFile): HunkTokens | null {
  const lengths = hunks.flatMap(({ changes }) => changes.map(({ content }) => content.length));
  const isTooMuch =
    lengths.some((length) => length > LONGEST_LINE) ||
    lengths.reduce((sum, length) => sum + length, 0) > MOST_CHARACTERS ||
    hunks.some(({ oldStart, newStart }) => Math.max(oldStart, newStart) > LAST_LINE);
  if (isTooMuch) return null;

  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  const syntax = refractor.registered(language) && {
    highlight: true,
    refractor: highlighter,
    language,
  };
  return tokenize(hunks, {
    ...syntax,
    enhancers: [markEdits(hunks, { type: 'line' })],
  } as TokenizeOptions);
}
