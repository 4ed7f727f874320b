import type { KeyReader } from '../keys';
import { introducesOthers } from '../verdicts/voice';
import { markEcho, withoutEchoedHandoff } from './echo';
import { jsonLines } from './json-reply';
import type { Line } from './line';
import { outline } from './outline';
import { flattenTables } from './tables';
import { unwrap } from './unwrap';

const PROSE_LANGUAGE = /^(?:|text|txt|plain(?:text)?|markdown|md|json|ya?ml|xml)$/;
const ANNOUNCES_ANSWER =
  /\b(?:my|review|verdicts?|stances?|positions|reply|response|answers?|votes?|paste|here you go|sure|certainly)\b/i;
const JSON_START = /^(?:[A-Za-z ]{1,20}: *)?(?=\{ *(?:"|$)|\[ *(?:\{|$))/;
const MOST_WRAPPED = 200_000;
const MOST_WRAPPED_LINES = 5000;
const MOST_WRAPPERS = 50;

export interface Layout {
  lines: Line[];
  /** The same with the blocks opened that may hold the answer itself; null if there are none. */
  unwrapped: () => Line[] | null;
}

export function readLayout(source: string[], keys: KeyReader): Layout {
  const lines = withoutEchoedHandoff(outline(withoutOuterFence(source, keys)));
  const arrange = (each: Line[]): Line[] => unwrap(flattenTables(each, keys).map(markEcho), keys);

  return {
    lines: arrange(lines),
    unwrapped: () => {
      const opened = bareJson(lines, source) ?? openWrappers(lines, keys);
      return opened && arrange(opened);
    },
  };
}

/** Code samples inside a reply that is fenced as Markdown would close that fence early. */
function withoutOuterFence(source: string[], keys: KeyReader): string[] {
  const isFence = (line: string): boolean => line.startsWith('```');
  const first = source.findIndex(isFence);
  const last = source.findLastIndex(isFence);
  const above = source.slice(0, first).filter((line) => line !== '');

  const isMarkdown = /^`+(?:markdown|md)$/i.test(source[first] ?? '') && last > first;
  const isAnswer = above.length <= 1 && above.every((line) => announcesAnswer(line, keys));
  return isMarkdown && isAnswer ? source.with(first, '').with(last, '') : source;
}

function bareJson(lines: Line[], source: string[]): Line[] | null {
  const first = lines.findIndex((line) => line.kind === 'text' && JSON_START.test(line.text));
  const start = lines[first];
  const end = lines.findLast((line) => /[}\]]$/.test(line.text));
  if (!start || !end || introducesOthers(lines[first - 1]?.text ?? '')) return null;

  const json = source.slice(start.number - 1, end.number).join('\n');
  return jsonLines(
    json
      .trimStart()
      .replace(JSON_START, '')
      .replace(/^[A-Za-z ]+: */, ''),
    start.number,
  );
}

function openWrappers(lines: Line[], keys: KeyReader): Line[] | null {
  const wrappers = lines.filter((line, index) => isWrapper(line, lines[index - 1], keys));
  const size = wrappers.reduce((sum, line) => sum + line.raw.length, 0);
  const count = wrappers.reduce((sum, line) => sum + line.raw.split('\n').length, 0);
  if (
    size === 0 ||
    size > MOST_WRAPPED ||
    count > MOST_WRAPPED_LINES ||
    wrappers.length > MOST_WRAPPERS
  )
    return null;

  return lines.flatMap((line) => {
    if (!wrappers.includes(line)) return [line];
    const number = line.number + 1;
    return (
      jsonLines(line.raw, number) ?? withoutEchoedHandoff(outline(line.raw.split('\n'), number))
    );
  });
}

/** A fence holds the answer when it opens the reply or is announced as the answer. */
function isWrapper(line: Line, above: Line | undefined, keys: KeyReader): boolean {
  if (line.kind !== 'code' || !PROSE_LANGUAGE.test(line.text)) return false;
  if (!above) return true;
  return markEcho(above) === above && above.kind !== 'quote' && announcesAnswer(above.text, keys);
}

function announcesAnswer(text: string, keys: KeyReader): boolean {
  return ANNOUNCES_ANSWER.test(text) && !introducesOthers(text) && !keys.leading(text);
}
