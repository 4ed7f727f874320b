import { expect, test } from 'vitest';
import { pageOf } from './pages';

const NEXT = /\n\[Page \d+ of \d+\. Call again with page "(.+)".*$/;

test.each(['', 'a line\n'.repeat(12_000), `a${'😀'.repeat(20_000)}`])(
  'the pages fit, and add up to the text (%#)',
  (whole) => {
    let [read, name] = ['', undefined];
    do {
      const { text } = pageOf(whole, name);
      expect(Buffer.byteLength(text)).toBeLessThan(31_000);
      read += text.replace(NEXT, '');
      name = NEXT.exec(text)?.[1];
    } while (name);
    expect(read).toBe(whole);
  },
);

test('a page of a text that has changed is refused', () => {
  const text = 'a line\n'.repeat(12_000);
  const name = NEXT.exec(pageOf(text).text)[1];
  expect(() => pageOf(`${text}more`, name)).toThrow('has changed');
});
