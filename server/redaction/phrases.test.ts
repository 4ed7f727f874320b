import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256 } from '@/server/store/hashes';
import { maskBoth, maskText, removedFrom } from '@/server/store/masking';
import { clipped } from '@/server/wording';
import { LONGEST_PHRASE, maskOf, maskOfFiles, maskWithDigests } from './phrases';

const SECRET = 'p/w "Zoë" C:\\keys\nsecond line 密码';
const mask = maskOf([SECRET]);

test.each([
  ['as it is', SECRET],
  ['with CRLF', SECRET.replace('\n', '\r\n')],
  ['in a diff', SECRET.replace('\n', '\n+')],
  ['in a quotation', SECRET.replace('\n', '\n> ')],
  ['escaped for JSON', JSON.stringify(SECRET).slice(1, -1)],
  ['escaped twice', JSON.stringify(JSON.stringify(SECRET).slice(1, -1)).slice(1, -1)],
  ['escaped to ASCII', String.raw`p\/w \"Zo\u00EB\" C:\\keys\nsecond line \u5bc6\u7801`],
  ['in capitals', SECRET.toUpperCase()],
  ['decomposed', SECRET.normalize('NFD')],
  ['in a URL', encodeURIComponent(SECRET)],
  ['in a URL in a URL', encodeURIComponent(encodeURI(SECRET))],
  ['in a form', new URLSearchParams({ '': SECRET }).toString().slice(1)],
])('a phrase is found %s', (_form, written) => {
  expect(mask(`before ${written} after`)).toBe('before [redacted] after');
});

test('a phrase that was cut short is found, but not other words that begin alike', () => {
  const key = maskOf(['sk-live-0123456789abcdefghij']);

  expect(key('Key: sk-live-0123456789ab')).toBe('Key: [redacted]');
  expect(key('"Key: sk-live-0123456789ab…" he said')).toBe('"Key: [redacted]…" he said');
  expect(key('23456789abcdefghij was the key')).toBe('[redacted] was the key');
  expect(key('sk-live-0123456789XYZ is another')).toBe('sk-live-0123456789XYZ is another');
});

test('whatever is encoded around it, its Base64 no longer decodes to it', () => {
  const secret = 'hunter2?>>~ZoË-0123456789/abcdefghijklmnopqrstuvwxyz-0123456789-ABCDEFGHIJ';
  for (const before of ['', 'a', 'ab', 'user:']) {
    const bytes = Buffer.from(`${before}${secret}@host`);
    const plain = bytes.toString('base64');
    const forms = [
      plain,
      bytes.toString('base64url'),
      encodeURIComponent(plain),
      plain.replace(/.{64}/g, '$&\r\n'),
    ];

    for (const form of forms) expect(maskOf([secret])(form)).toMatch(/^.{0,7}\[redacted\].{0,16}$/);
  }
  expect(maskOf(['4711'])(btoa('4711'))).toBe('[redacted]Q==');
});

test('a title that the product cut short keeps no telling piece', () => {
  const title = 'Log in with hunter2xv';
  for (let length = 16; length < title.length; length += 1) {
    expect(maskOf(['HUNTER2xv'])(clipped(title, length))).toBe('Log in with [redacted]…');
  }
  expect(maskOf(['4711'])('PIN 47…')).toBe('PIN [redacted]…');
  expect(maskOf(['hunter2xv'])('…ter2xv failed')).toBe('…[redacted] failed');
  expect(maskOf(['hunter2xv'])(`${'a'.repeat(494)} hunte`)).toMatch(/a \[redacted\]$/);

  const alike = 'The hunt is on, and they shun… a hunt';
  expect(maskOf(['hunter2xv'])(alike)).toBe(alike);
  expect(maskOfFiles(['loader-key-1'])('Load…')).toBe('Load…');
  expect(maskOf(['Straße 12'])('STRASSE 12')).toBe('[redacted]');
});

test('an earlier mask stays whole, and the longest phrase compiles', () => {
  expect(maskOf(['red'])('a red [redacted]')).toBe('a [redacted] [redacted]');

  for (const unit of ['密', 'a"', 'a\n']) {
    const long = `${unit.repeat(LONGEST_PHRASE / unit.length - 1)}z`;
    expect(maskOf([long])(`<${long}>`)).toBe('<[redacted]>');
  }
});

test('JSON that the ledger wrote keeps its fields and enums, and a note that is JSON does not', () => {
  const json = JSON.stringify({ title: 'the title is "open"', status: 'open', key: 'K1' });

  expect(JSON.parse(maskText('analysis', json, maskOf(['title', '"open"', 'open', 'K1'])))).toEqual(
    {
      title: 'the [redacted] is [redacted]',
      status: 'open',
      key: 'K1',
    },
  );
  expect(maskText('body', '{"pin":4711}', maskOf(['4711']))).toBe('{"pin":[redacted]}');
  expect(maskText('receipt', '{"meta":{"4711":4711},"line":4711}', maskOf(['4711']))).toBe(
    '{"meta":{"[redacted]":"[redacted]"},"line":4711}',
  );
});

test('two masked copies merge, in either order, to one with neither secret', () => {
  const words = fc.array(fc.constantFrom('alpha-1', 'beta 2', 'the', '"', '\n', 'é'));

  fc.assert(
    fc.property(words, fc.constantFrom('body', 'warnings'), (parts, name) => {
      const text = name === 'body' ? parts.join(' ') : JSON.stringify([parts.join(' '), 'kept']);
      const [first, second] = ['alpha-1', 'beta 2'].map((each) =>
        maskText(name, text, maskOf([each])),
      );
      const merged = maskBoth(name, first, second);

      expect(merged).toBe(maskBoth(name, second, first));
      expect(merged).not.toMatch(/alpha-1|beta 2/);
      if (name === 'warnings') expect(JSON.parse(merged)[1]).toBe('kept');
    }),
    { seed: 8 },
  );
});

test('what a masked copy lost can be read off the text', () => {
  expect(removedFrom('body', 'use abc or d-e', 'use [redacted] or [redacted]')).toEqual([
    'abc',
    'd-e',
  ]);
});

test('each of thousands of digests is masked wherever it starts, and no other is', () => {
  const digests = Array.from({ length: 5000 }, (_, index) => sha256(String(index)));
  const masked = maskWithDigests(['Jane Roe'], digests);
  const other = sha256('other');

  for (const lead of ['', 'x', 'brief-sha-']) {
    expect(masked(`${lead}${digests[4321]} by Jane Roe, ${other}`)).toBe(
      `${lead}[redacted] by [redacted], ${other}`,
    );
  }
  expect(masked(`${digests[7].slice(0, 20)}…`)).toBe('[redacted]…');
});
