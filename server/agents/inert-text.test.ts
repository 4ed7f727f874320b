import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inert } from './inert-text';

test('text without a mention is unchanged', () => {
  expect(inert('Meet @ noon.')).toBe('Meet @ noon.');
});

test('mentions are escaped, and the model is told so', () => {
  expect(inert('See @.env and @types/node.')).toMatch(
    /^See \\@\.env and \\@types\/node\.\n\nNote: one backslash/,
  );
});

test('no mention stays live, and taking the backslashes out gives the text back', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'@\\a" \n\u00a0') }), (text) => {
      const [escaped] = inert(text).split('\n\nNote:');

      expect(escaped).not.toMatch(/(?<!\\)@[^ \n]/);
      expect(escaped.replace(/\\@(?=[^ \n])/g, '@')).toBe(text);
    }),
    { seed: 7, numRuns: 500 },
  );
});
