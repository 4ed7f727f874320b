import type { Line } from './line';

const VERDICT = '(?:(?:dis)?agree|partial|unsure)';
/** Lists the allowed verdicts, or holds a placeholder where the reviewer's words belong. */
const TEMPLATE = new RegExp(
  `^(?:\\S+ )?\\W{0,2}${VERDICT}(?:\`? ?(?:[|/]|or) ?\`?${VERDICT})+\\W{0,3}(?:<severity>\\W+)?(?:<?(?:why|reason)>?)?$|` +
    `\\[KEY\\] AGREE|^(?:\\[[\\w.-]+\\] )?[a-z]+(?: \\(<severity>\\))?: <[a-z ,:]+>(?: \`<[a-z ]+>\`)?$`,
  'i',
);
const REPLY_FORMAT = /\[KEY\] AGREE ?\| ?DISAGREE/;
const ABOUT_THE_FORMAT = /\b(?:EVIDENCE|NEW) line\b|\bPARTIAL means\b|^Give one line to each/;
const POINT_HEADER = /^\[[\w.-]+\] .*\((?:open|agreed|disputed|decided)\)$/;
const POSITION = /^(?:(?:the )?primary|reviewer \w{1,2}|you)(?: \([^()]{1,40}\))?:/i;

/** A command-line agent may print the handoff before its answer. The reply format ends it. */
export function withoutEchoedHandoff(lines: Line[]): Line[] {
  const end = lines.findIndex((line) => REPLY_FORMAT.test(line.raw));
  const before = lines.slice(0, Math.max(end, 0));
  const echoed = before.some((line) => isPointHeader(line) || POSITION.test(line.text));
  return echoed ? lines.slice(end) : lines;
}

/** Marks the reply format and other participants' positions, wherever they are repeated. */
export function markEcho(line: Line): Line {
  const rows = line.kind === 'code' ? line.raw.trim().split('\n') : [line.text];
  const isFormat = rows.every((row) => TEMPLATE.test(row.slice(0, 120)));
  if (isFormat || ABOUT_THE_FORMAT.test(line.text)) return { ...line, kind: 'break' };
  return POSITION.test(line.text) ? { ...line, kind: 'quote' } : line;
}

/** The handoff's `[K1] topic (open)`, which reviewers also repeat above their answer. */
export function isPointHeader(line: Line): boolean {
  return POINT_HEADER.test(line.text);
}
