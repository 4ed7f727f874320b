import type { KeyReader } from '../keys';
import { introducesOthers } from '../words/voice';
import { markEcho, withoutEchoedHandoff } from './echo';
import { jsonLines } from './json-reply';
import type { Line } from './line';
import { outline } from './outline';
import { flattenTables } from './tables';
import { unwrap } from './unwrap';

const PROSE_LANGUAGE = /^(?:|text|txt|plain(?:text)?|markdown|md|json|ya?ml|xml)$/;
const ANNOUNCES_ANSWER =
  /\b(?:my|review|verdicts?|stances?|positions|reply|response|answers?|votes?|paste|here you go|sure|certainly)\b/i;
const JSON_START = /^ *(?:[A-Za-z ]{1,20}: *)?(?=\{ *(?:"|$)|\[ *(?:\{|$))/;
const MOST_WRAPPERS = 3;

/** The ways to lay a reply out: as it is, and with the blocks opened that may hold the answer itself. */
export function* layoutsOf(source: string[], keys: KeyReader): Generator<Line[]> {
  const arrange = (each: Line[]): Line[] => unwrap(flattenTables(each, keys).map(markEcho), keys);
  const lines = withoutEchoedHandoff(outline(withoutOuterFence(source, keys)));
  yield arrange(withJsonRead(lines, source));

  const wrappers = lines.filter((line, index) => isWrapper(line, lines[index - 1], keys));
  if (wrappers.length === 0 || wrappers.length > MOST_WRAPPERS) return;
  yield arrange(lines.flatMap((line) => (wrappers.includes(line) ? opened(line) : line)));
}

function opened({ raw, number }: Line): Line[] {
  return jsonLines(raw, number + 1) ?? withoutEchoedHandoff(outline(raw.split('\n'), number + 1));
}

/** Code samples inside a reply that is fenced as Markdown would close that fence early. */
function withoutOuterFence(source: string[], keys: KeyReader): string[] {
  const first = source.findIndex((line) => line.startsWith('```'));
  const last = source.findLastIndex((line) => line.startsWith('```'));
  const above = source.slice(0, first).filter((line) => line !== '');

  const isMarkdown = /^`+(?:markdown|md)$/i.test(source[first] ?? '') && last > first;
  const isAnswer = above.length <= 1 && above.every((line) => announcesAnswer(line, keys));
  return isMarkdown && isAnswer ? source.with(first, '').with(last, '') : source;
}

/** JSON that stands bare, at or near the top of the reply. */
function withJsonRead(lines: Line[], source: string[]): Line[] {
  const first = lines
    .slice(0, 3)
    .findIndex(({ kind, text }) => kind === 'text' && JSON_START.test(text));
  const last = lines.findLastIndex(({ text }) => /[}\]]$/.test(text));
  const [start, end] = [lines[first], lines[last]];
  const isOwn = lines
    .slice(0, first)
    .every(({ text }) => ANNOUNCES_ANSWER.test(text) && !introducesOthers(text));
  if (!start || !end || !isOwn) return lines;

  const json = source.slice(start.number - 1, end.number).join('\n');
  const read = jsonLines(json.replace(/^[A-Za-z ]+:/, ''), start.number);
  return read ? lines.toSpliced(first, last - first + 1, ...read) : lines;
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
