import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskBoth, maskText } from '@/server/store/masking';
import { MASK } from '@/server/store/redaction';
import { maskOf } from './phrases';

// A model of what travel.test.ts does with whole ledgers: here a clone is only its copy of a text.

const WORDS = ['Zq7hunter', 'Kx9swordfish', 'Wv3sesame', 'outbox', 'poller', 'receipt'];

const clone = fc.nat(2);
const step = fc.oneof(
  fc.record({ at: clone, redact: fc.constantFrom(...WORDS) }),
  fc.record({ at: clone, from: clone }),
);

const wordsOf = (text) => text.replaceAll(MASK, ' ').match(/\w+/g) ?? [];

test.each([
  ['context', (words) => `Keys: ${words.join(', ')}.`],
  ['body', (words) => words.join('\n')],
  ['analysis', (words) => JSON.stringify({ summary: words.join(' '), open_points: words })],
])('in any order of redacting and merging, a %s loses just the redacted words', (name, write) => {
  const words = fc.shuffledSubarray(WORDS, { minLength: 2 });

  const property = fc.property(words, fc.array(step, { minLength: 6 }), (chosen, steps) => {
    const text = write(chosen);
    const clones = [0, 1, 2].map(() => ({ text, gone: [] }));

    for (const { at, redact, from } of steps) {
      const [here, there] = [clones[at], clones[from]];
      if (redact) {
        here.text = maskText(name, here.text, maskOf([redact]));
        here.gone = [...here.gone, redact];
      } else {
        const merged = maskBoth(name, here.text, there.text);
        expect(maskBoth(name, there.text, here.text)).toBe(merged);
        here.text = merged;
        here.gone = [...here.gone, ...there.gone];
      }
      expect(wordsOf(here.text)).toEqual(wordsOf(text).filter((word) => !here.gone.includes(word)));
    }
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});
