import type { Line } from './line';

const VERDICT = '(?:(?:dis)?agree|partial|unsure)';
/** Lists the allowed verdicts, or holds a placeholder where the reviewer's words belong. */
const TEMPLATE = new RegExp(
  `^(?:(?!${VERDICT}).)*${VERDICT}\`? ?(?:[|/]|or) ?\`?${VERDICT}\\b\\W{0,3}(?:[|/:]|or\\b|$)|^\\[KEY\\]|` +
    `^(?:\\[[\\w.-]+\\] )?[a-z]+: <[a-z ,:]+>(?: \`<[a-z ]+>\`)?$`,
  'i',
);
const REPLY_FORMAT = /\[KEY\] AGREE ?\| ?DISAGREE/;
const POINT_HEADER = /^\[[\w.-]+\] .*\((?:open|agreed|disputed|decided)\)$/;
const POSITION = /^(?:(?:the )?primary|reviewer \w{1,2}|you)(?: \([^()]{1,40}\))?:/i;

/** A command-line agent may print the handoff before its answer. The reply format ends it. */
export function withoutEchoedHandoff(lines: Line[]): Line[] {
  const end = lines.findLastIndex((line) => REPLY_FORMAT.test(line.raw));
  const before = lines.slice(0, Math.max(end, 0));
  const echoed = before.some((line) => isPointHeader(line) || POSITION.test(line.text));
  return echoed ? lines.slice(end) : lines;
}

/** Marks template lines and other participants' positions, wherever they are repeated. */
export function markEcho(line: Line): Line {
  if (line.kind === 'code') return line;

  const opening = line.text.slice(0, 80);
  if (TEMPLATE.test(opening)) return { ...line, kind: 'break' };
  return POSITION.test(opening) ? { ...line, kind: 'quote' } : line;
}

/** The handoff's `[K1] topic (open)`, which reviewers also repeat above their answer. */
export function isPointHeader(line: Line): boolean {
  return POINT_HEADER.test(line.text);
}
