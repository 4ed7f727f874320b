import { describe, expect, test } from 'vitest';
import { analysedProblem, approveShown, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { asShown } from '@/server/testing/sending';
import { transfer } from '@/server/testing/transfer';
import { verifyLedger } from '@/server/verify/verify';

const problemId = 1;
const ANSWERED = { questions: [{ question: 'How many?', assumption: 'Few' }] };

const rule = ({ person }, text, key = 'K1') =>
  person.board.rule({ problemId, key, call: { side: 'own', text } });
const show = ({ person }, id = problemId) => person.problems.get({ problemId: id });
const conflictsOf = ({ person }) => person.conflicts.list({});
const briefOf = async ({ person }) =>
  (await person.sending.preview({ problemIds: [problemId] })).text;

async function accept({ person }) {
  const { analysis } = await person.problems.get({ problemId });
  await person.decisions.acceptAnalysis({ problemId, analysisId: analysis.id });
}

async function select({ person }, title, id = problemId) {
  const { alternativeId } = await person.alternatives.add({ problemId: id, title });
  await person.decisions.select({ problemId: id, alternativeId, rationale: `Why ${title}` });
}

async function decide(clone, title, id = problemId) {
  await select(clone, title, id);
  await approveShown(clone.person, id);
}

async function send({ person }) {
  return person.sending.copyBrief(await asShown(person, problemId));
}

async function merge(a, b) {
  const report = await transfer(b, a);
  await transfer(a, b);
  return report;
}

/** Keeps the side that holds these words, and hands that on. */
async function keep(words, clone, other?) {
  const [{ id, sides }] = await conflictsOf(clone);
  const side = sides.findIndex((each) => JSON.stringify(each).includes(words)) + 1;
  await clone.person.conflicts.settle({ id, side });
  if (!other) return;

  await merge(clone, other);
  for (const each of [clone, other]) {
    expect(await conflictsOf(each)).toEqual([]);
    expect((await verifyLedger(each)).fault).toBeNull();
  }
}

async function expectShown(clones, ...words) {
  for (const clone of clones) {
    const conflicts = await conflictsOf(clone);
    expect(conflicts).toHaveLength(1);
    for (const each of words) expect(JSON.stringify(conflicts[0].sides)).toContain(each);
  }
}

describe.each(['a', 'b'])('when %s comes later in the fold', (later) => {
  async function twins(shared?) {
    const settings = { secondary_names: ['ada'] };
    const [a, b] = [await testLedger(settings), await testLedger(settings)];
    await analysedProblem(a.person, ANSWERED);
    await shared?.(a);
    await transfer(a, b);
    for (let n = 0; n < 8; n += 1)
      await { a, b }[later].agent.problems.addNote({ problemId, body: `note ${n}` });
    return [a, b];
  }

  test.each(['Ours', 'Theirs'])(
    'an undone reopening stands for its decision, and %s is kept',
    async (kept) => {
      const [a, b] = await twins((clone) => decide(clone, 'Ours'));
      await a.person.decisions.reopen({ problemId });
      await a.person.decisions.undoReopen({ problemId });
      await decide(b, 'Theirs');
      await merge(a, b);

      await expectShown([a, b], 'Ours', 'Theirs');
      await keep(kept, a, b);
      expect(await briefOf(b)).toContain(`Title: "${kept}"`);
    },
  );

  test('different rulings are both shown, and nothing is sent until one is kept', async () => {
    const [a, b] = await twins(accept);
    await rule(a, 'Encrypt');
    await approveShown(a.person, problemId);
    const approved = await briefOf(a);
    await rule(b, 'Do not');
    const { warnings } = await merge(a, b);

    expect(warnings[0]).toMatch(/^Conflict \w+ in #1: .*ruled on K1.*“Encrypt”/);
    expect(warnings[0]).toContain('“Do not”');
    await expectShown([a, b], 'Encrypt', 'Do not');
    expect(await a.person.problems.list()).toMatchObject([
      { nextStep: 'reconcile', needsYou: true },
    ]);
    await expect(briefOf(a)).rejects.toThrow('conflict');
    await expect(approveShown(a.person, problemId)).rejects.toThrow('conflict');
    await expect(a.agent.conflicts.settle({ id: 'any', side: 1 })).rejects.toThrow(
      'Only the person',
    );

    await keep('Encrypt', b, a);
    expect([await briefOf(a), await briefOf(b)]).toEqual([approved, approved]);
  });

  test('of two approvals over different rulings, the one that is kept holds whole', async () => {
    const [a, b] = await twins();
    for (const [clone, text] of [
      [a, 'Encrypt'],
      [b, 'Do not'],
    ]) {
      await rule(clone, text);
      await accept(clone);
      await approveShown(clone.person, problemId);
    }
    const mine = await briefOf(a);
    await merge(a, b);

    await expectShown([a, b], 'Encrypt', 'Do not', 'Approved the brief');
    await keep('Encrypt', a, b);
    expect([await briefOf(a), await briefOf(b)]).toEqual([mine, mine]);
  });

  test('a decision that is kept brings its rulings, its approval and its work along', async () => {
    const [a, b] = await twins();
    await rule(a, 'Encrypt');
    await decide(a, 'Outbox');
    const { text, sendingId } = await send(a);
    await a.person.jobs.wait(await a.person.sending.markSent({ sendingId }));
    await rule(b, 'Do not');
    await decide(b, 'Lock');
    await merge(a, b);

    const [decisions] = await conflictsOf(a);
    expect(JSON.stringify(decisions.sides.map(({ words }) => words))).toMatch(
      /Outbox.*K1: Encrypt.*Lock.*K1: Do not|Lock.*K1: Do not.*Outbox.*K1: Encrypt/,
    );
    await keep('Outbox', a, b);
    expect([(await show(b)).state, await briefOf(b)]).toEqual(['sent', text]);
    expect(await b.person.sending.list({ problemId })).toMatchObject([{ overtaken: false }]);
  });

  test('work on a decision that is given up stays in sight', async () => {
    const [a, b] = await twins();
    await decide(a, 'Outbox');
    await a.person.jobs.wait(await a.person.sending.markSent(await send(a)));
    await b.person.decisions.defer({ problemId, rationale: 'Later' });
    await merge(a, b);

    await keep('Later', a, b);
    expect((await show(a)).state).toBe('deferred');
    expect(await a.person.sending.list({ problemId })).toMatchObject([{ overtaken: true }]);
  });

  test('doing it again in sight of both settles it too', async () => {
    const [a, b] = await twins();
    await select(a, 'Queue');
    await select(a, 'Outbox');
    await select(b, 'Lock');
    await merge(a, b);
    await expectShown([a, b], 'Outbox', 'Lock');

    await select(b, 'Both');
    expect(await conflictsOf(b)).toEqual([]);
    await merge(a, b);
    expect(await show(a)).toMatchObject({ state: 'selected', contested: false });
  });

  test('acts that agree are no conflict, and leave the approval standing', async () => {
    const [a, b] = await twins();
    for (const clone of [a, b]) {
      await clone.person.problems.edit({ problemId, title: 'Twice' });
      await rule(clone, 'Encrypt');
      await accept(clone);
    }
    await approveShown(a.person, problemId);

    expect((await merge(a, b)).warnings).toEqual([]);
    for (const clone of [a, b])
      expect(await show(clone)).toMatchObject({ state: 'approved', nextStep: 'send' });
  });

  test.each([
    ['edits', ({ person }, text) => person.problems.edit({ problemId, context: text })],
    ['domains', ({ person }, domain) => person.records.setDomain({ problemId, domain })],
    [
      'answers',
      async (clone, answer) => {
        const questionId = (await show(clone)).analysis.questions[0].id;
        await clone.person.primary.answerQuestion({ problemId, questionId, answer });
      },
    ],
    [
      'closings of an objection',
      ({ person }, note) =>
        person.board.resolve({
          disagreementId: 1,
          resolution: note === 'ours' ? 'accept' : 'reject',
          note,
        }),
    ],
  ])('different %s are both shown', async (_, act) => {
    const [a, b] = await twins(({ person }) =>
      person.reviews.addReply({ problemId, reviewer: 'ada', body: '[K1] DISAGREE: Slow.' }),
    );
    await act(a, 'ours');
    await act(b, 'theirs');
    await merge(a, b);

    await expectShown([a, b], '"ours"', '"theirs"');
    await keep('"ours"', b, a);
    const kept = JSON.stringify(await show(b));
    expect([kept.includes('"ours"'), kept.includes('"theirs"')]).toEqual([true, false]);
  });

  test('opposite settlements open the conflict again', async () => {
    const [a, b] = await twins(accept);
    await rule(a, 'Encrypt');
    await rule(b, 'Do not');
    await merge(a, b);
    await keep('Encrypt', a);
    await approveShown(a.person, problemId);
    await keep('Do not', b);
    await merge(a, b);

    await expectShown([a, b], 'Encrypt', 'Do not');
    await keep('Do not', a, b);
  });

  test.each(['Deleted', 'Outbox'])(
    'a deletion hides no decision, and %s can be kept',
    async (kept) => {
      const [a, b] = await twins(({ person }) =>
        person.problems.create({ title: 'Child', parentId: 1 }),
      );
      await a.person.problems.delete({ problemId });
      await decide(b, 'Outbox');
      await merge(a, b);

      expect((await show(a)).state).toBe('approved');
      await expectShown([a, b], 'Deleted the problem', 'Outbox');
      await keep(kept, a, b);
      expect(await b.person.problems.list()).toHaveLength(kept === 'Deleted' ? 0 : 2);

      if (kept === 'Deleted') await b.person.problems.restore({ problemId });
      expect(await show(b)).toMatchObject({ state: 'approved', children: [{ title: 'Child' }] });
      expect((await verifyLedger(b)).fault).toBeNull();
    },
  );

  test('a ruling does not cover a point that another copy gave the same key', async () => {
    const [a, b] = await twins();
    await a.person.reviews.addReply({ problemId, reviewer: 'ada', body: 'NEW: The log is noisy.' });
    await rule(a, 'Never mind', 'N1');
    await b.person.reviews.addReply({ problemId, reviewer: 'ada', body: 'NEW: Orders are lost.' });
    await merge(a, b);

    await expectShown([a, b], 'Never mind', 'Orders are lost.');
    await keep('Never mind', a);
    expect(await conflictsOf(a)).toEqual([]);
    await keep('Orders are lost.', b);
    await merge(a, b);

    await keep('Orders are lost.', a, b);
    expect((await show(a)).board.find(({ key }) => key === 'N1').status).toBe('open');
  });

  test.each([
    ['Lock', 'p-1'],
    ['Superseded', 'd-1'],
  ])(
    'a decision that is both changed and superseded waits, and %s can be kept',
    async (kept, id) => {
      const [a, b] = await twins((clone) => decide(clone, 'Outbox'));
      await a.person.records.supersede({ id: 'p-1', text: 'Queue nothing' });
      await decide(b, 'Lock');
      await merge(a, b);

      await expectShown([a, b], 'Lock', 'Superseded');
      await keep(kept, a, b);
      expect((await b.person.records.list({ status: 'active' })).records).toMatchObject([{ id }]);
    },
  );

  test('an answer that one copy withdrew and another changed is a conflict', async () => {
    let questionId;
    const [a, b] = await twins(async (twin) => {
      await pasteAnalysis(twin.person, problemId, ANSWERED);
      questionId = (await show(twin)).analysis.questions[0].id;
      await twin.person.primary.answerQuestion({ problemId, questionId, answer: 'A minute' });
    });
    await a.person.primary.withdrawAnswer({ problemId, questionId });
    await b.person.primary.answerQuestion({ problemId, questionId, answer: 'An hour' });
    await merge(a, b);

    await expectShown([a, b], 'Withdrew an answer', 'An hour');
    await keep('Withdrew an answer', b, a);
    expect(await show(b)).toMatchObject({ contested: false, answers: [] });
  });

  test('a ruling does not close an objection that another copy accepted', async () => {
    const [a, b] = await twins(({ person }) =>
      person.reviews.addReply({ problemId, reviewer: 'ada', body: '[K1] DISAGREE: Slow.' }),
    );
    await a.person.board.resolve({ disagreementId: 1, resolution: 'accept', note: 'It is slow' });
    await rule(b, 'It is not');
    await merge(a, b);

    await expectShown([a, b], 'It is slow', 'It is not');
    await keep('It is slow', b, a);
    expect((await show(b)).board[0].ruling).toBeNull();
  });

  test('choosing the same again does not agree with going on under the old approval', async () => {
    const [a, b] = await twins((clone) => decide(clone, 'Outbox'));
    const { alternativeId } = (await show(a)).selection;
    await a.person.decisions.select({ problemId, alternativeId, rationale: 'Hold off' });
    await b.person.decisions.nothingToBuild({ problemId });
    await merge(a, b);
    await expectShown([a, b], 'Hold off', 'nothing to build');
  });

  test('what is done after two approvals have agreed leaves the same one standing', async () => {
    const [a, b] = await twins(accept);
    for (const { person } of [a, b]) await approveShown(person, problemId);
    await a.person.jobs.wait(await a.person.sending.abandon(await send(a)));
    await merge(a, b);

    await a.person.decisions.nothingToBuild({ problemId });
    expect((await verifyLedger(a)).fault).toBeNull();
  });

  test('an approval that a merge displaced hands its terms on', async () => {
    const [a, b] = await twins(accept);
    const terms = { note: 'Mind the tests', nothingToBuild: true };
    await a.person.compat.approve({ problemId, ...terms });
    await rule(b, 'Encrypt');
    await merge(a, b);

    for (const clone of [a, b]) {
      await approveShown(clone.person, problemId);
      expect((await show(clone)).approval).toMatchObject(terms);
    }
  });

  test('a contested approval is listed as in conflict, and offers no sending', async () => {
    const [a, b] = await twins(accept);
    await a.person.compat.approve({ problemId, note: 'Ours' });
    await b.person.compat.approve({ problemId, note: 'Theirs', nothingToBuild: true });
    await merge(a, b);

    const { compat, search } = a.person;
    const inConflict = { state: 'conflicted', status: 'selected' };
    expect(await compat.problems()).toMatchObject([inConflict]);
    expect(await compat.status({ problemId })).toMatchObject(inConflict);
    expect(await compat.detail({ problemId })).toMatchObject({ ...inConflict, approval: null });
    expect((await search.find({ query: 'emails' })).hits).toMatchObject([
      { problem: { contested: true } },
    ]);
    expect((await show(a)).takes).not.toContain('sending.started');

    await keep('Ours', a, b);
    expect(await compat.problems()).toMatchObject([{ state: 'approved', status: 'approved' }]);
  });

  test.each(['Ours', 'Theirs'])('a title with no rival stays when %s is kept', async (kept) => {
    const [a, b] = await twins();
    await a.person.problems.edit({ problemId, title: 'Twice', context: 'Ours' });
    await b.person.problems.edit({ problemId, context: 'Theirs' });
    await merge(a, b);

    await keep(kept, a, b);
    for (const clone of [a, b])
      expect(await show(clone)).toMatchObject({ title: 'Twice', context: kept });
  });

  test('opposite settlements of such edits open the conflict again', async () => {
    const [a, b] = await twins();
    await a.person.problems.edit({ problemId, title: 'Twice', context: 'Ours' });
    await b.person.problems.edit({ problemId, context: 'Theirs' });
    await merge(a, b);
    await keep('Ours', a);
    await keep('Theirs', b);
    await merge(a, b);

    await expectShown([a, b], 'Ours', 'Theirs');
    await keep('Theirs', a, b);
    expect(await show(b)).toMatchObject({ title: 'Twice', context: 'Theirs' });
  });

  test('an approval that a change has overtaken is never passed over in silence', async () => {
    const [a, b] = await twins(accept);
    const { digest } = await a.person.decisions.previewApproval({
      problemId,
      note: 'Mind the tests',
    });
    await a.person.decisions.approve({ problemId, note: 'Mind the tests', digest });
    await rule(b, 'Encrypt');
    await merge(a, b);

    expect(JSON.stringify([await show(a), await conflictsOf(a)])).toContain('Mind the tests');
    await expect(briefOf(a)).rejects.toThrow('cannot be sent');
    await approveShown(a.person, problemId);
    expect(await show(a)).toMatchObject({ nextStep: 'send' });
  });
});

async function alike(shared) {
  const [a, b] = [await testLedger(), await testLedger()];
  await analysedProblem(a.person, ANSWERED);
  await shared(a);
  await transfer(a, b);
  return [a, b];
}

test('edits of different fields can both be kept', async () => {
  const [a, b] = await alike(() => undefined);
  await a.person.problems.edit({ problemId, title: 'Twice' });
  await b.person.problems.edit({ problemId, context: 'After a restart' });
  await merge(a, b);

  await keep('Both edits', a, b);
  expect(await show(b)).toMatchObject({ title: 'Twice', context: 'After a restart' });
});

test('the successor of a decision that was reopened elsewhere waits too', async () => {
  const [a, b] = await alike((clone) => decide(clone, 'Outbox'));
  await a.person.records.revisit({ id: 'p-1' });
  await decide(a, 'Queue', 2);
  await b.person.decisions.reopen({ problemId });
  await merge(a, b);

  expect(await b.person.conflicts.list({ problemId: 2 })).toHaveLength(1);
  await expect(a.person.sending.preview({ problemIds: [2] })).rejects.toThrow('conflict');
  await keep('Queue', a, b);
  expect((await b.person.problems.list()).map(({ state }) => state)).toEqual([
    'superseded',
    'approved',
  ]);
});

test('a ruling that falls within another copy’s sending can be made again', async () => {
  const [a, b] = await alike((clone) => decide(clone, 'Outbox'));
  const sending = await send(a);
  await b.agent.problems.addNote({ problemId, body: 'First' });
  await rule(b, 'Encrypt');
  await merge(a, b);
  await a.person.jobs.wait(await a.person.sending.markSent(sending));

  await expectShown([a], 'Encrypt', 'Leave things');
  await keep('Encrypt', a, b);
  expect((await show(b)).board[0]).toMatchObject({ status: 'decided' });
});

test('an answer to a question that another copy’s analysis dropped is put before the person', async () => {
  const [a, b] = await alike(() => undefined);
  const questionId = (await show(b)).analysis.questions[0].id;
  await pasteAnalysis(a.person, problemId, { questions: [] });
  for (let n = 0; n < 4; n += 1) await b.agent.problems.addNote({ problemId, body: `${n}` });
  await b.person.primary.answerQuestion({ problemId, questionId, answer: 'Thousands' });
  await merge(a, b);

  await expectShown([a, b], 'Thousands');
  await keep('Leave things', a, b);
});

test.each([
  ['Deleted', 0],
  ['Created', 2],
])('a child of a problem that was deleted elsewhere is asked about: %s', async (kept, left) => {
  const [a, b] = await alike(() => undefined);
  await a.person.problems.delete({ problemId });
  await b.person.problems.create({ title: 'Child', parentId: 1 });
  await merge(a, b);

  const { cursor, problems } = await a.person.problems.listChanges({});
  expect(problems).toMatchObject([{ title: 'Child', nextStep: 'reconcile' }]);
  await keep(kept, a, b);
  expect(await b.person.problems.list()).toHaveLength(left);
  expect((await a.person.problems.listChanges({ after: cursor })).problems).toMatchObject(
    Array.from({ length: left }, () => ({ contested: false })),
  );
});

test('rival successors are marked wherever they are listed, until one supersedes the other', async () => {
  const [a, b] = await alike((clone) => decide(clone, 'Outbox'));
  await a.person.records.revisit({ id: 'p-1' });
  await decide(a, 'Queue', 2);
  await b.person.records.supersede({ id: 'p-1', text: 'Queue nothing' });
  await merge(a, b);

  await expectShown([a, b], '"Queue"', 'Queue nothing');
  const marked = [{ contested: true }, { contested: true }];
  expect((await a.person.records.list({ status: 'active' })).records).toMatchObject(marked);
  const { hits } = await a.person.search.find({ query: 'queue' });
  expect(
    hits.map(({ record }) => record).filter(({ status }) => status === 'active'),
  ).toMatchObject(marked);
  expect(await a.agent.elen.expand({ id: 'p-2' })).toMatchObject({ in_conflict: true });
  await expect(a.person.sending.preview({ problemIds: [2] })).rejects.toThrow('conflict');

  await keep('"Queue"', a);
  await keep('Queue nothing', b);
  await merge(a, b);
  await keep('"Queue"', b, a);
  expect((await a.person.records.list({ status: 'active' })).records).toMatchObject([
    { id: 'p-2' },
  ]);
});

test('different values of a log’s key are both shown, and equal ones are not', async () => {
  const log = 'work';
  const [a, b] = await alike(({ person }) => person.logs.create({ slug: log, scope: 'All' }));
  for (const [{ agent }, status] of [
    [a, 'blocked'],
    [b, 'open'],
  ]) {
    await agent.logs.set({ log, key: 'outbox', title: 'The outbox', values: { status } });
    await agent.logs.set({ log, key: 'tests', values: { status: 'open' } });
  }
  await merge(a, b);

  await expectShown([a, b], 'blocked', 'open');
  expect((await a.agent.logs.show({ log })).contested).toBe(true);
  await keep('blocked', b, a);
  expect(await a.agent.logs.show({ log, key: 'outbox' })).toMatchObject({
    contested: false,
    items: [{ values: [{ value: 'blocked' }] }],
  });
});
