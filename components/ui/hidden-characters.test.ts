import { expect, test } from 'vitest';
import { codePointOf, splitAtHidden } from './hidden-characters';

test.each([
  ['\u202E', 'U+202E'],
  ['\u2066', 'U+2066'],
  ['\u200B', 'U+200B'],
  ['\u001B', 'U+001B'],
  ['\u3164', 'U+3164'],
  ['\u{E0041}', 'U+E0041'],
])('%j is found, and named %s', (character, name) => {
  expect(splitAtHidden(`ad${character}min`)).toEqual(['ad', character, 'min']);
  expect(codePointOf(character)).toBe(name);
});

test('ordinary text in any script has none', () => {
  const text = 'Café\tשלום 日本語 ⚠️\r\nDone.\n';
  expect(splitAtHidden(text)).toEqual([text]);
});
