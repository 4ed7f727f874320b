import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importRecords } from '@/server/memory/import-records';
import { commitRecord, supersedeRecord } from '@/server/memory/write';
import { Database } from '@/server/store/sqlite/database';
import { analysedProblem, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { snippetOf } from './snippet';
import { termsOf } from './terms';

const AGENT = { actor: 'agent', authority: 'agent', channel: 'api' };

async function searchable(...texts) {
  const ledger = await testLedger({ secondary_names: ['gemini'] });
  const write = (work) => ledger.store.write(AGENT, work);
  for (const text of texts) await write((tx) => commitRecord(tx, { text }));

  const find = (query, options) => ledger.agent.search.find({ query, ...options });
  const ids = async (query, options) => (await find(query, options)).hits.map(({ id }) => id);
  const kinds = async (query) =>
    (await find(query)).hits.flatMap(({ passages }) => passages.map(({ kind }) => kind));
  return { ...ledger, write, find, ids, kinds };
}

const shown = (snippet) => snippet.map(({ text, match }) => (match ? `[${text}]` : text)).join('');

test('a word is found however it is spelled, and marked as it was written', async () => {
  const cases = [
    ['carts', 'Keep the [cart] in a cookie'],
    ['MIGRATING', 'Run [migrations] at start'],
    ['cafe resume', 'Le [Café] et son [résumé]'],
    ['creme', 'La [crème]'.normalize('NFD')],
    ['strasse lodz', '[Straße] in [Łódź]'],
    ['ＡＰＩ', 'Version the [API]'],
    ['ЕЛКА', 'Новогодняя [ёлка] в корзине'],
    ['кэш', 'Включить [кэширование]'],
    ['καλαθι', 'Το [καλάθι] αγορών'],
    ['مدرسة', 'في [مَدْرَسَة] كبيرة'],
    ['שלום', '[שָׁלוֹם] עולם'],
    ['किताब', 'यह [किताब] है'],
    ['数据库', '我们决定使用[数][据][库]存储'],
    ['キャッシュ', 'レスポンスを[キャッシュ]する'],
    ['장바구니', '[장바구니]를 저장한다'],
    ['ตะกร้า', 'เก็บ[ตะกร้า]สินค้าไว้'],
    ['order_id', 'Key it by [order_id]'],
    ['C++', 'Write the parser in [C++]17'],
    ['c#', 'Write the client in [C#]'],
    ['src/tax.ts', 'Round in [src/tax.ts] only'],
    ['"exactly once"', 'Deliver [exactly once]'],
    ['🚀', 'Ship it[🚀]'],
  ];
  const decoys = ['The id of an order', 'Plain C', 'Once, exactly', '据说库存不够', 'कातिब'];
  const plain = (marked) => marked.replaceAll(/[[\]]/g, '');
  const whole = (marked) => marked.replaceAll('][', '');
  const { find } = await searchable(...cases.map(([, text]) => plain(text)), ...decoys);

  for (const [query, text] of cases) {
    const { hits, partial } = await find(query);
    const titles = hits.map(({ markedTitle }) => whole(shown(markedTitle)));
    expect({ query, titles, partial }).toEqual({ query, titles: [whole(text)], partial: false });
  }
});

test('any text is a valid query', async () => {
  const { find, ids } = await searchable('Keep the cart in a cookie');

  const awkward = ['"cart', 'cart AND', 'NEAR(cart', '-cart*', '^cart\0', '"cart\0"', '\ud800cart'];
  for (const query of [...awkward, '{cart}:', "cart's", '＂cart＂', 'cart '.repeat(400_000)]) {
    expect(await ids(query), query.slice(0, 20)).toEqual(['d-1']);
  }
  for (const query of ['', ' ', '*', '""', '\0', '\u0301', '字'.repeat(600_000)]) {
    expect(await ids(query)).toEqual([]);
  }

  const unit = fc.oneof(fc.constantFrom(...'"“”*()^:-+ \0a字'), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (query) => {
      expect((await find(query, { typing: true })).hits).toBeInstanceOf(Array);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('a title outranks a mention, and all the words outrank some', async () => {
  const { person, find, ids } = await searchable('Log as JSON', 'Use UTC', 'Round half up');
  await person.problems.create({ title: 'Slow pages', context: 'Perhaps the queue is full.' });
  await person.problems.create({ title: 'Which queue?', context: 'Jobs are lost on a restart.' });

  expect(await ids('queue')).toEqual(['p-2', 'p-1']);
  expect(await ids('why are the jobs lost in the queue')).toEqual(['p-2']);
  expect(await find('queue', { limit: 1 })).toMatchObject({ hits: [{ id: 'p-2' }], more: true });
  expect(await find('restart kafka')).toMatchObject({ hits: [{ id: 'p-2' }], partial: true });
  expect(await ids('jobs rest', { typing: true })).toEqual(['p-2']);
});

test('a word is found, and marked, at every stage of being typed', async () => {
  const words = `migration authentication caching payments deployment keyboard sessions response
    configurable availability queries serialization idempotency duplicated`.split(/\s+/);
  const { find, ids } = await searchable(...words, 'Redis retries');

  for (const word of words) {
    for (let typed = 3; typed <= word.length; typed += 1) {
      const query = word.slice(0, typed);
      const { hits } = await find(query, { typing: true });
      expect(
        hits.map(({ markedTitle }) => shown(markedTitle)),
        query,
      ).toContain(`[${word}]`);
    }
  }
  expect(await ids('res', { typing: true })).toEqual(['d-8']);
});

test('a long debate does not hide the other hits, and an id finds what it names', async () => {
  const { person, agent, ids } = await searchable('Mention a queue among many other words');
  const { problemId } = await person.problems.create({ title: 'Jobs' });
  for (let n = 0; n < 7; n += 1)
    await agent.problems.addNote({ problemId, body: 'queue queue queue' });

  expect((await ids('queue', { limit: 2 })).sort()).toEqual(['d-1', 'p-1']);
  expect([await ids('D-1'), await ids(' #1'), await ids('d-9')]).toEqual([['d-1'], ['p-1'], []]);
});

test('a snippet comes from where the words meet, however deep that is', async () => {
  const { person, find } = await searchable();
  const context = `A walrus. ${'Nothing much.\n'.repeat(50_000)}The <b>walrus</b> has tusks. The end.`;
  await person.problems.create({ title: 'Zoo', context });

  const snippet = shown((await find('tusk walrus')).hits[0].passages[0].snippet);
  expect(snippet).toMatch(/^….{100,200} The <b>\[walrus\]<\/b> has \[tusks\]\. The end\.$/);
});

test('a snippet and an outcome have the words of Markdown without its marks', async () => {
  const { find } = await searchable(
    'Zones\n![Map](map.jpg "Map")\n#### Stacks\n* Use **one** [walrus](https://example.org), `a[0](b)`',
  );

  const [{ record, passages }] = (await find('walrus')).hits;
  expect(record.outcome).toBe('Stacks Use one walrus, a[0](b)');
  expect(shown(passages[0].snippet)).toBe('Zones Stacks Use one [walrus], a[0](b)');
});

test.each([
  [
    `See [the long guide to the walrus](https://example.org/${'a/'.repeat(150)}).`,
    'See the long guide to the [walrus].',
  ],
  ['See [the guide](https://example.org/walrus).', 'See the guide https://example.org/[walrus].'],
  ['Zoo\n===\n> - [x] _One_ *big* ~~seal~~ walrus <!-- optional -->', 'Zoo One big seal [walrus]'],
  ['| Animal | Legs |\n|---|--:|\n| walrus | 0 |', 'Animal · Legs; [walrus] · 0;'],
  ['A [walrus][1] at <https://a.example>\n\n[1]: zoo.md', 'A [walrus] at https://a.example'],
  ['A walrus\\_id in `*a*`, src/**/*.ts, __init__', 'A [walrus]_id in *a*, src/**/*.ts, __init__'],
])('the snippet of %j has no raw Markdown', (text, expected) => {
  expect(shown(snippetOf(text, termsOf('walrus')))).toBe(expected);
});

describe('the index follows the ledger', () => {
  test('through a debate, and what is taken back is not found', async () => {
    const { person, agent, kinds, find } = await searchable();
    const problemId = await analysedProblem(person, { summary: 'An aardvark.' });
    await person.reviews.addReply({ problemId, reviewer: 'gemini', body: '[K1] DISAGREE: badger' });
    await agent.problems.addNote({ problemId, body: 'A cheetah.' });
    await person.board.rule({ problemId, key: 'K1', call: { side: 'own', text: 'A dingo.' } });

    expect(await kinds('aardvark')).toEqual(['analysis']);
    expect((await find('badger')).hits[0].passages).toMatchObject([{ author: 'gemini' }]);
    expect((await find('cheetah')).hits[0].passages).toMatchObject([{ authority: 'agent' }]);
    expect(await kinds('dingo')).toEqual(['ruling']);

    await person.board.withdrawRuling({ problemId, key: 'K1' });
    await pasteAnalysis(person, problemId);
    expect([...(await kinds('dingo')), ...(await kinds('aardvark'))]).toEqual([]);
  });

  test('through editing, deleting, restoring, VACUUM and a rebuild', async () => {
    const { person, store, project, ids, kinds } = await searchable();
    const { problemId } = await person.problems.create({ title: 'Émus' });
    const { alternativeId } = await person.alternatives.add({ problemId, title: 'A ferret' });

    await person.problems.edit({ problemId, title: 'Geckos', context: '' });
    expect([await ids('emu'), await ids('gecko')]).toEqual([[], ['p-1']]);

    await person.alternatives.delete({ alternativeId });
    expect(await ids('ferret')).toEqual([]);
    await person.alternatives.restore({ alternativeId });
    await person.problems.delete({ problemId });
    expect([await ids('ferret'), await ids('gecko')]).toEqual([[], []]);
    await person.problems.restore({ problemId });

    await store.rebuild();
    execOnFile(project.ledgerFile, 'VACUUM');
    expect(await kinds('ferret')).toEqual(['alternative']);

    const check = "INSERT INTO SearchIndex (SearchIndex, rank) VALUES ('integrity-check', 1)";
    expect(() => execOnFile(project.ledgerFile, check)).not.toThrow();
  });
});

test('a superseded hit comes with the end of its chain, and filters narrow the hits', async () => {
  const { write, find, ids } = await searchable('Keep carts in cookies');
  await write((tx) => supersedeRecord(tx, { id: 'd-1', text: 'Keep them in Redis' }));
  await write((tx) => supersedeRecord(tx, { id: 'd-2', text: 'Keep them in Postgres' }));
  const adr = { uid: 'a'.repeat(32), format: 'nygard', file: '1.md', status: 'active', date: null };
  const texts = { title: 'Sessions', text: 'Keep JWTs', original: 'Keep JWTs, unlike a walrus' };
  await write((tx) => importRecords(tx, [{ ...adr, ...texts, domain: 'auth' }]));

  expect((await find('cookie')).hits).toMatchObject([
    {
      record: { id: 'd-1', status: 'superseded', voice: 'agent' },
      current: { id: 'd-3', text: 'Keep them in Postgres' },
    },
  ]);
  expect(await ids('walrus')).toEqual(['d-4']);
  expect(await ids('keep', { domain: 'auth' })).toEqual(['d-4']);
  expect(await ids('keep', { voices: ['agent'], statuses: ['active'] })).toEqual(['d-3']);
});

function execOnFile(file, sql) {
  new Database(file).exec(sql).close();
}
