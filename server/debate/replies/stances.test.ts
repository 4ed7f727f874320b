import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import chatty from './fixtures/chatty.json';
import everyday from './fixtures/everyday.json';
import hazards from './fixtures/hazards.json';
import layouts from './fixtures/layouts.json';
import misleading from './fixtures/misleading.json';
import roundabout from './fixtures/roundabout.json';
import varied from './fixtures/varied.json';
import { readReply } from './read-reply';

interface Case {
  name: string;
  reply: string;
  board: string[];
  stances: Record<string, string>;
  /** A person can read these stances, but the reader may leave them to the person. */
  mayGoUnread?: boolean;
}

const files = [layouts, varied, hazards, everyday, chatty, roundabout, misleading];
const cases = files.flatMap((file) =>
  file.cases.map((each) => ({ board: file.board, ...each }) as Case),
);

function stancesOf(reply: string, keys: string[]) {
  const { stances } = readReply(reply, { keys, asked: keys });
  return Object.fromEntries(stances.map(({ key, stance }) => [key, stance]));
}

test.each(cases)('$name', ({ reply, board, stances, mayGoUnread }) => {
  const read = stancesOf(reply, board);
  if (mayGoUnread) expect(stances).toMatchObject(read);
  else expect(read).toEqual(stances);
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

test('any mixture of lines gives a receipt that is consistent in itself', () => {
  const keys = ['K1', 'K2', 'K3'];
  const known = fc.constantFrom(...cases.flatMap(({ reply }) => reply.split('\n')));
  const line = fc.oneof({ arbitrary: known, weight: 5 }, fc.string({ unit: 'binary' }));

  const property = fc.property(fc.array(line, { maxLength: 30, size: 'max' }), (lines) => {
    const reply = lines.join('\n');
    const receipt = readReply(reply, { keys, asked: keys });
    const answered = receipt.stances.map(({ key }) => key);

    expect([...answered, ...receipt.unanswered].sort()).toEqual(keys);
    for (const { key } of [...receipt.unclear, ...receipt.contradictions]) {
      expect(answered).not.toContain(key);
    }
    for (const stance of receipt.stances) {
      expect(reply.split(/\r\n?|\n/)[stance.line - 1]).toMatch(/\S/);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
