import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { recordWithChain } from '@/server/memory/list';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { analysedProblem, approveShown, testLedger, type Api } from '@/server/testing/ledger';
import { approvedProblem } from '@/server/testing/sending';
import { transfer } from '@/server/testing/transfer';
import { LAYOUT } from './write/basis';
import { adrSourceOf } from './write/export';
import { inline, prose } from './write/markdown';
import { writeAdrs } from './write/write-folder';

const textIn = (folder: string, file: string) => readFileSync(path.join(folder, file), 'utf8');

async function decide(person: Api, problemId: number, title: string) {
  const { alternativeId } = await person.alternatives.add({ problemId, title });
  await person.decisions.select({ problemId, alternativeId, rationale: 'It is simpler' });
  await approveShown(person, problemId);
}

async function outcomes(person: Api, folder: string, problemId?: number) {
  const { files } = await person.adr.export({ folder, problemId });
  return files.map(({ outcome, file }) => `${outcome} ${file}`);
}

const everythingIn = (folder: string) =>
  readdirSync(folder)
    .map((file) => `${file}\n${textIn(folder, file)}`)
    .join('\n');

test('a debated decision is written with its options, evidence and dissent, and reads back', async () => {
  const { person } = await testLedger({ secondary_names: ['gemini'] });
  const problemId = await analysedProblem(person);
  await person.reviews.copyHandoff({ problemId, reviewer: 'gemini' });
  const text = '[K1] AGREE: right.\n[K2] DISAGREE: Five seconds is too slow.';
  await person.reviews.addReply({ problemId, reviewer: 'gemini', body: text });
  await person.board.rule({
    problemId,
    key: 'K2',
    call: { side: 'own', text: 'Poll every second.' },
  });
  const analysisId = (await person.problems.get({ problemId })).analysis.id;
  await person.decisions.acceptAnalysis({
    problemId,
    analysisId,
    rationale: 'It survives a restart',
  });
  await approveShown(person, problemId);

  const folder = tempFolder();
  const file = '0001-send-order-emails-through-an-outbox.md';
  expect(await outcomes(person, folder)).toEqual([`created ${file}`]);
  expect(
    textIn(folder, file)
      .replace(/\d{4}-\d\d-\d\d/, 'DAY')
      .replace(/<!-- decision-ledger .* -->/, 'MARK'),
  ).toMatchInlineSnapshot(`
    "---
    status: accepted
    date: DAY
    consulted: "chat, gemini (AI agents)"
    ---

    # Send order emails through an outbox

    ## Context and Problem Statement

    Order emails go out twice after a restart.

    Customers get a second confirmation when the worker restarts mid-batch.

    From the analysis by chat:

    > The worker sends before it records success, so a restart repeats the send.

    ## Considered Options

    * Send order emails through an outbox
    * Lock in Redis

    ## Decision Outcome

    Chosen option: "Send order emails through an outbox", because it survives a restart.

    Write a row with the order, and let one poller send it.

    ### Evidence

    \`src/worker.js:2\`, verified on approval:

    \`\`\`js
    await mailer.send(order);
    \`\`\`

    ### Dissent

    **gemini** objected on "Poll interval":

    > Five seconds is too slow.

    Ruling: Poll every second.

    ## Pros and Cons of the Options

    ### Lock in Redis

    A lost lock repeats the send.

    ## More Information

    * Exported from Decision Ledger, where \`dlg show 1\` has the whole record.

    MARK
    "
  `);

  expect(await person.adr.import({ path: folder })).toMatchObject({ imported: 0, unchanged: 1 });

  const other = await testLedger();
  await other.person.adr.import({ path: folder });
  expect(await other.store.read((db) => recordWithChain(db, 'd-1'))).toMatchObject({
    title: 'Send order emails through an outbox',
    status: 'active',
    rationale: 'it survives a restart.',
    rejected: [{ title: 'Lock in Redis', reason: 'A lost lock repeats the send.' }],
  });
});

test('no reason is made up, and an open objection comes with what it objects to', async () => {
  const { person } = await testLedger({ secondary_names: ['gemini'] });
  const problemId = await analysedProblem(person);
  await person.reviews.addReply({ problemId, reviewer: 'gemini', body: '[K2] DISAGREE: Slow.' });
  const { analysis } = await person.problems.get({ problemId });
  await person.decisions.acceptAnalysis({ problemId, analysisId: analysis.id });
  await approveShown(person, problemId);

  const [{ body }] = await person.adr.documents();
  expect(body).toContain('Chosen option: "Send order emails through an outbox".\n');
  expect(body).toContain(`left open.\n\nThe proposal says: ${analysis.points[1].primary}`);
});

test.each([
  [['0007-use-an-outbox.md', '0002-b.md', 'README.md'], '0008-use-an-outbox.md'],
  [['adr-041-queues/README.md', 'notes-2021.md'], 'adr-042-use-an-outbox.md'],
  [['20200101-queues.md'], expect.stringMatching(/^20\d{6}-use-an-outbox\.md$/)],
])('beside %j it takes the next name, and touches nothing else', async (names, expected) => {
  const { person } = await testLedger();
  await approvedProblem(person);
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, 'Theirs'])));

  expect((await person.adr.export({ folder })).files).toMatchObject([{ file: expected }]);
  expect((await person.adr.export({ folder })).files).toMatchObject([{ outcome: 'unchanged' }]);
  for (const name of names) expect(textIn(folder, name)).toBe('Theirs');
});

test('a new decision keeps the number, and a file that someone edited is left alone', async () => {
  const { person } = await testLedger();
  const problemId = await approvedProblem(person);
  const folder = tempFolder();
  await outcomes(person, folder);

  const first = '0001-use-an-outbox.md';
  writeFiles(folder, { [first]: `\uFEFF${textIn(folder, first).replaceAll('\n', '\r\n')}` });
  expect(await outcomes(person, folder)).toEqual([`unchanged ${first}`]);

  await decide(person, problemId, '../Café queue');
  expect(await outcomes(person, folder)).toEqual(['updated 0001-cafe-queue.md']);

  appendFileSync(path.join(folder, '0001-cafe-queue.md'), 'Agreed with ops.\n');
  await decide(person, problemId, 'Use cron');
  expect(await outcomes(person, folder)).toEqual(['edited 0001-cafe-queue.md']);
  expect(readdirSync(folder)).toEqual(['0001-cafe-queue.md']);
  expect(textIn(folder, '0001-cafe-queue.md')).toContain('Agreed with ops.');
});

test('exporting a successor links both files, and the links read back', async () => {
  const { person } = await testLedger();
  const first = await approvedProblem(person);
  const folder = tempFolder();
  await outcomes(person, folder);

  const { problemId } = await person.records.revisit({ id: `p-${first}` });
  await expect(outcomes(person, folder, problemId)).rejects.toThrow('has no approved decision');
  await decide(person, problemId, 'Use a queue [v2]');

  expect(await outcomes(person, folder, problemId)).toEqual([
    'updated 0001-use-an-outbox.md',
    'created 0002-use-a-queue-v2.md',
  ]);
  expect(textIn(folder, '0001-use-an-outbox.md')).toContain('status: "superseded by ADR-0002"');
  expect(textIn(folder, '0002-use-a-queue-v2.md')).toContain(
    '* Supersedes [Use an outbox](0001-use-an-outbox.md)',
  );

  const other = await testLedger();
  await other.person.adr.import({ path: folder });
  expect(await other.store.read((db) => recordWithChain(db, 'd-1'))).toMatchObject({
    current: { title: 'Use a queue [v2]' },
  });
});

const LAPSES = {
  deferred: (person, problemId) => person.decisions.defer({ problemId, rationale: 'Not now' }),
  reopened: (person, problemId) => person.decisions.reopen({ problemId }),
  deleted: (person, problemId) => person.problems.delete({ problemId }),
};

test.each(Object.keys(LAPSES))('a successor that is %s gives way in both files', async (why) => {
  const { person } = await testLedger();
  const { problemId } = await person.records.revisit({ id: `p-${await approvedProblem(person)}` });
  await decide(person, problemId, 'Use a queue');
  const folder = tempFolder();
  await outcomes(person, folder);
  const [first, second] = ['0001-use-an-outbox.md', '0002-use-a-queue.md'];

  await LAPSES[why](person, problemId);
  expect(await outcomes(person, folder, problemId)).toEqual([
    `updated ${first}`,
    `updated ${second}`,
  ]);
  expect(await outcomes(person, folder)).toEqual([`unchanged ${first}`, `unchanged ${second}`]);
  expect(textIn(folder, second)).toContain(`problem \`#2\` has been ${why}.`);
  expect(textIn(folder, second)).toContain('Chosen option: "Use a queue"');

  const other = await testLedger();
  const { records } = await other.person.adr.import({ path: folder });
  expect(records.map(({ status }) => status)).toEqual(['active', 'retired']);

  if (why === 'deleted') await person.problems.restore({ problemId });
  else await decide(person, problemId, 'Use a queue');
  await outcomes(person, folder);
  const fresh = tempFolder();
  await outcomes(person, fresh);
  for (const file of [first, second]) expect(textIn(folder, file)).toBe(textIn(fresh, file));
});

test('files that it may not change are named for as long as they are out of date', async () => {
  const { person } = await testLedger();
  const theirs = (status) => ({
    '0001-cron.md': `# Cron\n\nStatus: ${status}\n\n## Decision\n\nA.`,
  });
  const folder = tempFolder(theirs('Accepted'));
  const outdated = async (to = folder) =>
    (await person.adr.export({ folder: to })).outdated.map((each) =>
      Object.values(each).join(': '),
    );
  await person.adr.import({ path: folder });
  const { problemId } = await person.records.revisit({ id: 'd-1' });
  await decide(person, problemId, 'Use a queue');

  const overtaken = '0001-cron.md: it reads as standing, but #1 has superseded it';
  expect(await outdated()).toEqual([overtaken]);
  expect(await outdated(tempFolder())).toEqual([expect.stringContaining(overtaken)]);
  writeFiles(folder, theirs('Superseded by ADR-0002'));
  appendFileSync(path.join(folder, '0002-use-a-queue.md'), 'Agreed with ops.\n');
  expect(await outdated()).toEqual([]);

  await LAPSES.reopened(person, problemId);
  expect(await outdated()).toEqual([
    '0002-use-a-queue.md: it reads as standing, but #1 has been reopened',
    '0001-cron.md: it says that #1 supersedes it, but that has been reopened',
  ]);
});

test.each(Object.keys(LAPSES).flatMap((why) => [true, false].map((inGit) => [why, inGit])))(
  'the file in another folder of what was %s is named (in git: %s)',
  async (why, inGit) => {
    const { person, project } = await testLedger();
    if (inGit) execFileSync('git', ['init', '-q'], { cwd: project.root });
    const problemId = await approvedProblem(person);
    const outdated = async (folder) => (await person.adr.export({ folder })).outdated;
    await outdated('docs/other');
    expect(await outdated('docs/decisions')).toEqual([]);

    await LAPSES[why](person, problemId);
    expect(await outdated('docs/decisions')).toEqual([
      {
        file: '../other/0001-use-an-outbox.md',
        reason: `it reads as standing, but #1 has been ${why}. Export to its folder too, or delete it`,
      },
    ]);
    expect(await outdated('docs/other')).toEqual([]);
  },
);

test('a decision is told again after a redaction, and not after a note', async () => {
  const { person, project, store } = await testLedger();
  const { problemId } = await person.records.revisit({ id: `p-${await approvedProblem(person)}` });
  await decide(person, problemId, 'Use a queue');
  const folder = tempFolder();
  const source = { ...adrSourceOf({ project, store }), documents: () => expect.unreachable() };
  await outcomes(person, folder);

  await person.problems.addNote({ problemId, body: 'Later.' });
  const { files } = await writeAdrs(folder, source);
  expect(files.map(({ outcome }) => outcome)).toEqual(['unchanged', 'unchanged']);

  await person.redactions.redact({ what: { text: 'an outbox' } });
  expect(await outcomes(person, folder)).toContain('updated 0001-use-redacted.md');
});

const CHANGES = {
  ...LAPSES,
  superseded: async (person, id) =>
    decide(person, (await person.records.revisit({ id: `p-${id}` })).problemId, 'Use a queue'),
  'decided anew': (person, problemId) => decide(person, problemId, 'Use cron'),
  redacted: (person) => person.redactions.redact({ what: { text: 'an outbox' } }),
};

test.each(Object.keys(CHANGES))('a clone that has not synced leaves what was %s', async (how) => {
  const [here, there] = [await testLedger(), await testLedger()];
  const problemId = await approvedProblem(here.person);
  await transfer(here, there);
  const folder = tempFolder();
  await here.person.problems.addNote({ problemId, body: 'Later.' });
  await outcomes(here.person, folder);
  expect(await outcomes(there.person, folder)).toEqual(['unchanged 0001-use-an-outbox.md']);

  await CHANGES[how](here.person, problemId);
  await outcomes(here.person, folder);
  const pulled = everythingIn(folder);
  expect(await outcomes(there.person, folder)).toEqual([`newer ${readdirSync(folder)[0]}`]);
  expect(everythingIn(folder)).toBe(pulled);

  await transfer(here, there);
  const tombstoneIds = (await there.person.redactions.pending()).map((each) => each.tombstoneId);
  if (how === 'redacted') await there.person.redactions.decline({ tombstoneIds });
  expect((await outcomes(there.person, folder))[0]).toMatch(/^unchanged/);
  expect(everythingIn(folder)).toBe(pulled);
});

test('a redaction that is confirmed after it was declined reaches the file', async () => {
  const [here, there] = [await testLedger(), await testLedger()];
  await approvedProblem(here.person);
  await transfer(here, there);
  const folder = tempFolder();
  await outcomes(there.person, folder);
  await CHANGES.redacted(here.person);
  await transfer(here, there);
  const tombstoneIds = (await there.person.redactions.pending()).map((each) => each.tombstoneId);
  await there.person.redactions.decline({ tombstoneIds });
  expect(await outcomes(there.person, folder)).toEqual(['updated 0001-use-an-outbox.md']);

  await there.person.redactions.redact({ what: { confirm: tombstoneIds } });
  expect(await outcomes(there.person, folder)).toEqual(['updated 0001-use-redacted.md']);
});

test.each(['deferred', 'decided anew'])(
  'a save during the export of what was %s is kept',
  async (how) => {
    const { person, project, store } = await testLedger();
    const problemId = await approvedProblem(person);
    const [folder, file] = [tempFolder(), '0001-use-an-outbox.md'];
    await outcomes(person, folder);
    await CHANGES[how](person, problemId);

    const saved = `${textIn(folder, file)}Agreed with ops.\n`;
    const overview = () => {
      writeFiles(folder, { [file]: saved });
      return adrSourceOf({ project, store }).overview();
    };
    expect(await writeAdrs(folder, { ...adrSourceOf({ project, store }), overview })).toMatchObject(
      {
        files: [{ file, outcome: 'edited' }],
        outdated: [{ file }],
      },
    );
    expect(everythingIn(folder)).toBe(`${file}\n${saved}`);
  },
);

test('an edited file is named once its decision has changed, and not for its layout', async () => {
  const { person } = await testLedger();
  const problemId = await approvedProblem(person);
  const [folder, file] = [tempFolder(), '0001-use-an-outbox.md'];
  const reasons = async () =>
    (await person.adr.export({ folder })).outdated.map((each) => each.reason);
  await outcomes(person, folder);
  const edited = textIn(folder, file).replace('# Use an outbox', '# Our outbox');
  writeFiles(folder, { [file]: edited.replace(`-${LAYOUT} after`, '-0 after') });
  expect(await reasons()).toEqual([]);

  await decide(person, problemId, 'Use no outbox');
  expect(await reasons()).toEqual(['#1 now reads "Use no outbox"']);
  await decide(person, problemId, 'Our outbox');
  expect(await reasons()).toEqual(['#1 has been approved again or redacted since it was exported']);
});

test.each(Object.keys(LAPSES))('a redaction reaches the file of what was %s', async (why) => {
  const { person } = await testLedger();
  const problemId = await approvedProblem(person);
  await decide(person, problemId, 'Use key zq7hunter2xv');
  const [folder, edited] = [tempFolder(), tempFolder()];
  for (const each of [folder, edited]) await outcomes(person, each);
  await LAPSES[why](person, problemId);
  for (const each of [folder, edited]) await outcomes(person, each);
  appendFileSync(path.join(edited, readdirSync(edited)[0]), 'Agreed with ops.\n');

  await person.redactions.redact({ what: { text: 'zq7hunter2xv' } });
  const file = why === 'deleted' ? '0001-deleted-decision.md' : '0001-use-key-redacted.md';
  expect(await outcomes(person, folder)).toEqual([`updated ${file}`]);
  expect(await outcomes(person, folder)).toEqual([`unchanged ${file}`]);
  expect(everythingIn(folder)).not.toContain('zq7hunter2xv');
  expect(textIn(folder, file)).toMatch(/^---\nstatus: deprecated\ndate: [\d-]+\n---\n/);
  expect((await person.adr.export({ folder: edited })).outdated).toMatchObject([
    { reason: 'words may have been redacted from #1 since it was exported' },
  ]);

  if (why !== 'deleted') return;
  await person.problems.restore({ problemId });
  expect(await outcomes(person, folder)).toEqual(['updated 0001-use-key-redacted.md']);
});

test('no text can add a heading, HTML or an image, or swallow what follows it', () => {
  const reader = new MarkdownIt({ html: true });
  const piece = fc.constantFrom(
    ...[
      '\n',
      '\n\n',
      '\r',
      '    ',
      ' ',
      '# ',
      '---',
      '===',
      '```',
      '~~~',
      '`',
      '> ',
      '- ',
      '1. ',
      '|',
    ],
    ...[
      '\n|-|-|\n',
      '<script>',
      '<!--',
      '-->',
      '![a](https://b.example)',
      '[a]: ',
      '[a]',
      '\\',
      '*',
      'a',
    ],
  );

  expect(prose('> '.repeat(9000))).toMatch(/^(```text|> )/);
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      for (const written of [prose(pieces.join('')), `* ${inline(pieces.join(''))}`]) {
        const tokens = reader.parse(`${written}\n\n## Next`, {});
        const types = tokens
          .flatMap((token) => [token, ...(token.children ?? [])])
          .map(({ type }) => type);

        expect(types.filter((type) => /^(heading_open|html|image|hr)/.test(type))).toEqual([
          'heading_open',
        ]);
        expect(tokens.at(-2)?.content).toBe('Next');
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});
