import type { Line } from './line';

const VERDICT = '(?:(?:dis)?agree|partial|unsure)';
/** Lists the allowed verdicts, or holds a placeholder where the reviewer's words belong. */
const TEMPLATE = new RegExp(
  `^(?:\\S+ )?\\W{0,2}${VERDICT}(?:\`? ?(?:[|/]|or) ?\`?${VERDICT})+\\W{0,3}(?:<severity>\\W+)?(?:<?(?:why|reason)>?)?$|` +
    `^(?:\\[[\\w.-]+\\] )?[a-z]+(?: \\(<severity>\\))?: <[a-z ,:]+>(?: \`<[a-z ]+>\`)?$`,
  'i',
);
const REPLY_FORMAT = /\[KEY\] AGREE ?\| ?DISAGREE/;
const INSTRUCTION =
  /^(?:Give one line to each|Open your answer to each|Below an objection or|Put each EVIDENCE)/;
const OWN_LINE = /^(?:\[(?!KEY)[\w.-]+\]|(?:SUMMARY|SOLUTION|NEW|OPEN)\b)/;
const OBJECTION = /^(?:\[[\w.-]+\] )?(?:DISAGREE|PARTIAL)(?::| \()/;
const POINT_HEADER = /^\[[\w.-]+\] .*\((?:open|agreed|disputed|decided)\)$/;
const POSITION = /^(?:(?:the )?primary|reviewer \w{1,2}|you)(?: \([^()]{1,40}\))?:/i;

/** A command-line agent may print the handoff before its answer. The reply format ends it. */
export function withoutEchoedHandoff(lines: Line[]): Line[] {
  const format = lines.findIndex((line) => REPLY_FORMAT.test(line.raw));
  if (format < 0) return lines;

  const before = lines.slice(0, format);
  const isHandoff = before.some((line) => isPointHeader(line) || POSITION.test(line.text));
  const kept =
    isHandoff && !before.some(({ text }) => OBJECTION.test(text)) ? lines.slice(format) : lines;

  // The paragraphs of instructions around the format go with it.
  let isInstruction = false;
  return kept.filter(({ startsBlock, text }) => {
    if (startsBlock || OWN_LINE.test(text)) isInstruction = INSTRUCTION.test(text);
    return !isInstruction;
  });
}

/** Marks the reply format and other participants' positions, wherever they are repeated. */
export function markEcho(line: Line): Line {
  const rows = line.kind === 'code' ? line.raw.trim().split('\n') : [line.text];
  const isFormat = (row: string): boolean =>
    TEMPLATE.test(row) || (REPLY_FORMAT.test(row) && !OWN_LINE.test(row));
  if (rows.every((row) => isFormat(row.slice(0, 120)))) return { ...line, kind: 'break' };
  return POSITION.test(line.text) ? { ...line, kind: 'quote' } : line;
}

/** The handoff's `[K1] topic (open)`, which reviewers also repeat above their answer. */
export function isPointHeader(line: Line): boolean {
  return POINT_HEADER.test(line.text);
}
