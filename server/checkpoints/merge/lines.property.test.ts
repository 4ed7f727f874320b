import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeLines } from './lines';

/** Lines as code has them: many are alike, and some end in CRLF or are no UTF-8. */
const baseLine = fc.constantFrom('}\n', '\n', 'a\n', 'b\r\n', '\xff\n', 'c\n');
const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom('insert', 'replace', 'delete')), {
  maxLength: 3,
});

function edited(base: string[], changes: [number, string][], author: string): string[] {
  return changes.reduce((lines, [at, how], index) => {
    const added = how === 'delete' ? [] : [`${author} ${index}\n`];
    return lines.toSpliced(at % (lines.length + 1), how === 'insert' ? 0 : 1, ...added);
  }, base);
}

const bytes = (lines: string[]) => Buffer.from(lines.join(''), 'latin1');
const linesBy = (author: string, content: Buffer) =>
  content
    .toString('latin1')
    .split('\n')
    .filter((line) => line.startsWith(author));

test('a merge holds every line that either side wrote, once and in order, or is a conflict', () => {
  let merges = 0;
  const property = fc.property(
    fc.array(baseLine, { minLength: 6, maxLength: 30 }),
    edits,
    edits,
    (lines, mine, its) => {
      const [base, ours, theirs] = [
        lines,
        edited(lines, mine, 'person'),
        edited(lines, its, 'agent'),
      ].map(bytes);
      const result = mergeLines(ours, base, theirs);
      if (!('merged' in result))
        return void expect(Math.min(mine.length, its.length)).toBeGreaterThan(0);

      merges += 1;
      expect(linesBy('person', result.merged)).toEqual(linesBy('person', ours));
      expect(linesBy('agent', result.merged)).toEqual(linesBy('agent', theirs));
      if (mine.length === 0) expect(result.merged).toEqual(theirs);

      const back = mergeLines(result.merged, theirs, base);
      if (!('merged' in back)) return;
      expect(linesBy('person', back.merged)).toEqual(linesBy('person', ours));
      expect(linesBy('agent', back.merged)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 3000 });
  expect(merges).toBeGreaterThan(1500);
});
