import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isObjection, type Stance } from '@/machines/stance';
import chatty from './fixtures/chatty.json';
import everyday from './fixtures/everyday.json';
import hazards from './fixtures/hazards.json';
import layouts from './fixtures/layouts.json';
import misleading from './fixtures/misleading.json';
import reviewWords from './fixtures/review-words.json';
import roundabout from './fixtures/roundabout.json';
import varied from './fixtures/varied.json';
import { readReply } from './read-reply';

interface Case {
  name: string;
  reply: string;
  board: string[];
  stances: Record<string, Stance>;
  /** Agreements that carry a reservation. */
  unclear?: string[];
  /** A person can read these stances, but the reader may leave them to the person. */
  mayGoUnread?: boolean;
}

const files = [layouts, varied, hazards, everyday, chatty, roundabout, misleading, reviewWords];
const cases = files.flatMap((file) =>
  file.cases.map((each) => ({ board: file.board, ...each }) as Case),
);

function stancesOf(reply: string, keys: string[]) {
  const { stances } = readReply(reply, { keys, asked: keys });
  return Object.fromEntries(stances.map(({ key, stance }) => [key, stance]));
}

test.each(cases)('$name', ({ reply, board, stances, unclear = [], mayGoUnread }) => {
  const read = stancesOf(reply, board);
  if (mayGoUnread) expect(stances).toMatchObject(read);
  else expect(read).toEqual(stances);

  const { unclear: shown } = readReply(reply, { keys: board, asked: board });
  expect(shown.map(({ key }) => key)).toEqual(expect.arrayContaining(unclear));
  for (const [key, stance] of Object.entries(stances)) {
    const isShown = shown.some((each) => each.key === key || each.text.includes(key));
    expect(!isObjection(stance) || key in read || isShown, `${key} is not lost`).toBe(true);
  }
});

describe('the stances do not change with', () => {
  test.each<[string, (reply: string) => string]>([
    ['CRLF', (reply) => reply.replaceAll('\n', '\r\n')],
    ['CR', (reply) => reply.replaceAll('\n', '\r')],
    ['a byte order mark', (reply) => `\ufeff${reply}`],
    ['trailing spaces', (reply) => reply.replaceAll('\n', '  \n')],
    ['blank lines around', (reply) => `\n\n${reply}\n\n`],
    ['curly apostrophes', (reply) => reply.replaceAll("'", '’')],
    ['a greeting', (reply) => `Thanks. Here is my review.\n\n${reply}`],
  ])('%s', (_, change) => {
    for (const { name, reply, board } of cases) {
      expect(stancesOf(change(reply), board), name).toEqual(stancesOf(reply, board));
    }
  });

  test('odd spaces', () => {
    const space = fc.constantFrom(' ', '\u00a0', '\u202f', '\u2009', '\u3000', ' \u200b');
    const property = fc.property(
      fc.constantFrom(...cases),
      fc.infiniteStream(space),
      ({ reply, board }, spaces) => {
        const changed = reply.replace(/ /g, () => spaces.next().value);
        expect(stancesOf(changed, board)).toEqual(stancesOf(reply, board));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

test('any mixture of lines gives a receipt that marks every line once, and is consistent', () => {
  const keys = ['K1', 'K2', 'K3'];
  const known = fc.constantFrom(...cases.flatMap(({ reply }) => reply.split('\n')));
  const line = fc.oneof({ arbitrary: known, weight: 5 }, fc.string({ unit: 'binary' }));

  const property = fc.property(fc.array(line, { maxLength: 30, size: 'max' }), (lines) => {
    const reply = lines.join('\n');
    const receipt = readReply(reply, { keys, asked: keys });
    const answered = receipt.stances.map(({ key }) => key);

    expect([...answered, ...receipt.unanswered].sort()).toEqual(keys);
    for (const { key } of receipt.contradictions) {
      expect(answered).not.toContain(key);
      expect(receipt.unclear.map((each) => each.key)).toContain(key);
    }

    const written = reply.split(/\r\n?|\n/);
    const filled = written.flatMap((text, index) => (text.trim() === '' ? [] : index + 1));
    const marked = receipt.marks.flatMap(({ kind, line, lastLine }) =>
      filled
        .filter((each) => each >= line && each <= lastLine)
        .map((each) => [each, kind] as const),
    );
    expect(marked.map(([line]) => line)).toEqual(filled);

    const kinds = new Map(marked);
    for (const { line } of receipt.unclear) expect(kinds.get(line)).toBe('unclear');
    for (const { line } of receipt.newPoints) expect(kinds.get(line)).toMatch(/concern|unclear/);
    for (const { line } of receipt.stances)
      expect(kinds.get(line)).toMatch(/stance|concern|unclear/);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
