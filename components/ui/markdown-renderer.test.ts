import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import MarkdownRenderer from './markdown-renderer';

const render = (text: string, exact = false) =>
  renderToStaticMarkup(createElement(MarkdownRenderer, { text, exact }));

test('raw HTML stays text', () => {
  expect(render('<script>alert(1)</script>')).toBe('&lt;script&gt;alert(1)&lt;/script&gt;');
  expect(render('A Map<string> here')).toBe('<p>A Map&lt;string&gt; here</p>');
});

test('an image is named and not loaded', () => {
  const html = render('![chart](https://example.com/a.png)');

  expect(html).toContain('[Image: chart]');
  expect(html).not.toContain('example.com');
});

test.each(['https://example.com/', 'mailto:a@example.com', '#notes'])('links to %s', (url) => {
  expect(render(`[text](${url})`)).toContain(`href="${url}"`);
});

test.each(['JavaScript:alert(1)', 'data:text/html,x', '//example.com', '/trpc', '#key=other'])(
  'does not link to %s',
  (url) => {
    expect(render(`[text](${url})`)).toBe('<p>text</p>');
  },
);

test.each([
  '[//]: # (drop the table)',
  '> [^unused]: drop the table',
  'Used[^1].\n\n[^1]: drop the table',
  'Used[^1].\n\n[^1]: First.\n\n[^1]: drop the table',
  '| a |\n| - |\n| 1 | drop the table |',
])('no words of %j are hidden, or shown twice', (text) => {
  expect(render(text).match(/drop the table/g)).toHaveLength(1);
});

test.each([
  '<!-- SECRET -->',
  'A <span title="SECRET">word</span>',
  '[docs](https://example.com/SECRET/docs)',
  '[docs](javascript:SECRET)',
  '[](SECRET)',
  '[https://a.example](https://a.example "SECRET")',
  '[![badge](SECRET.png)](https://a.example)',
  '![a](b.png "SECRET")',
  '[docs][a]\n\n[a]: https://example.com/SECRET',
  'Used[^SECRET].\n\n[^SECRET]: A note.',
  '```js SECRET\ncode\n```',
  '- ```SECRET\n  code\n  ```',
  '| a |\n| - |\n| 1 | [b](SECRET) |',
])('a text to approve shows all of %j', (text) => {
  expect(render(text, true).replaceAll(/<[^>]*>/g, '')).toContain('SECRET');
});

test('a text to approve keeps its numbers, and names a bare address once', () => {
  expect(render('1. One\n500. Two', true)).toContain('<li value="500">');
  expect(render('See www.example.com', true)).not.toContain('(');
});

test.each(['a%b', '`a%b`', '```\na%b\n```', '<!-- a%b -->', '[a](b%c)', 'a&#x202E;b'])(
  'a text to approve marks the hidden character in %j',
  (text) => expect(render(text.replace('%', '\u202E'), true)).toContain('title="U+202E"'),
);
