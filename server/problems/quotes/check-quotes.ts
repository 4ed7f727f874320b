import { findQuote, isTrivial, searchable, type LineSpan, type SearchableText } from './find-quote';
import { locate, readContent, type Obstacle } from './project-file';
import { isUrl, looksLikePath, placesIn, type Place } from './source';
import type { Quote, QuoteCheck } from './types';

type Loaded = SearchableText | { obstacle: Obstacle };

const OBSTACLES: Record<Obstacle, string> = {
  outside: 'outside the project',
  missing: 'no such file',
  notAFile: 'not a regular file',
  tooLarge: 'the file is too large to check',
  binary: 'a binary file',
  unreadable: 'the file cannot be read',
};

/** Compares each quote with the file that it cites. Nothing outside `workdir` is read. */
export async function checkQuotes<Q extends Quote>(
  workdir: string,
  quotes: Q[],
): Promise<(Q & { check: QuoteCheck })[]> {
  const files = new Map<string, Loaded>();
  const checked = [];
  for (const quote of quotes) {
    checked.push({ ...quote, check: await checkQuote(workdir, quote, files) });
  }
  return checked;
}

async function checkQuote(
  workdir: string,
  { quote, source }: Quote,
  files: Map<string, Loaded>,
): Promise<QuoteCheck> {
  if (isUrl(source)) return notCheckable(null, 'a URL');

  const place = await locate(workdir, placesIn(source));
  if (!place) return notCheckable(null, 'no file named');
  if ('obstacle' in place) return checkAbsent(place, place.obstacle);
  if (isTrivial(quote)) return notCheckable(place.path, 'too little is quoted');

  const file = files.get(place.realPath) ?? (await load(place.realPath));
  files.set(place.realPath, file);
  if ('obstacle' in file) return notCheckable(place.path, OBSTACLES[file.obstacle]);

  return compare(place, findQuote(file, quote));
}

async function load(realPath: string): Promise<Loaded> {
  const content = await readContent(realPath);
  return 'text' in content ? searchable(content.text) : content;
}

function checkAbsent(place: Place, obstacle: Obstacle): QuoteCheck {
  if (obstacle !== 'missing') return notCheckable(null, OBSTACLES[obstacle]);
  if (!looksLikePath(place)) return notCheckable(null, 'no file named');
  return { result: 'notFound', path: place.path, line: null, detail: OBSTACLES.missing };
}

function compare(place: Place, spans: LineSpan[]): QuoteCheck {
  const { path } = place;
  const [nearest] = spans.toSorted((a, b) => distance(place, a) - distance(place, b));
  if (!nearest) return { result: 'notFound', path, line: null, detail: 'not in the file' };

  const line = nearest.from;
  return distance(place, nearest) === 0
    ? { result: 'verified', path, line, detail: `found at line ${line}` }
    : { result: 'moved', path, line, detail: `moved to line ${line}` };
}

/** The lines between the cited range and the quote; none when they overlap. */
function distance({ from, to }: Place, span: LineSpan): number {
  if (from === null || to === null) return 0;
  return Math.max(0, from - span.to, span.from - to);
}

function notCheckable(path: string | null, detail: string): QuoteCheck {
  return { result: 'notCheckable', path, line: null, detail };
}
