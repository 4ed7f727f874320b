import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { InlineCode } from './inline-code';

test.each([
  ['Should `parse()` call `lex()`?', 'Should [parse()] call [lex()]?'],
  ['Quote with ``a`b``', 'Quote with [a`b]'],
  ['One ` alone, and `` two', 'One ` alone, and `` two'],
  ['*Not* __bold__ or [a](link)', '*Not* __bold__ or [a](link)'],
  ['`<b>` and <i>', '[&lt;b&gt;] and &lt;i&gt;'],
])('%s', (text, shown) => {
  const html = renderToStaticMarkup(createElement(InlineCode, { text }));
  expect(html.replace(/<code[^>]*>(.*?)<\/code>/g, '[$1]')).toBe(shown);
});
