import { expect, test } from 'vitest';
import { BOB, team } from '@/server/testing/challenges';
import { PLAN_OBJECTIONS, REVISED_PLAN, SAMPLE_PLAN } from '@/server/testing/samples';

const problemId = 1;
const says = (...lines: string[]) => [{ answer: lines.join('\n') }];
const withOtherOpening = SAMPLE_PLAN.replace('two confirmations.', 'two mails.');

test('an agreement to other words does not withdraw an objection to these', async () => {
  const { challenge, ada, person } = await team();
  await challenge(SAMPLE_PLAN);
  expect((await challenge(REVISED_PLAN)).worst).toBeNull();

  ada.setRules([{ fail: 'crash' }]);
  expect(await challenge(SAMPLE_PLAN)).toMatchObject({
    worst: 'blocker',
    answered: [],
    objections: [
      { key: 'K1', standing: 'unanswered' },
      { key: 'N1', standing: 'unanswered' },
    ],
  });
  expect((await person.problems.get({ problemId })).board[0].status).toBe('disputed');
});

test('a concern that is raised again stands, whatever its author agreed to', async () => {
  const { challenge, ada } = await team();
  await challenge(SAMPLE_PLAN);
  await challenge(REVISED_PLAN);

  const concern = PLAN_OBJECTIONS.split('\n').find((line) => line.includes('nothing alerts'));
  ada.setRules(says('[K1] AGREE: ok.', '[K2] AGREE: ok.', '[N1] AGREE: ok.', concern));
  const { objections } = await challenge(REVISED_PLAN.replace('three', 'four'));
  expect(objections).toMatchObject([{ key: 'N1', standing: 'repeated' }]);
});

test('a ruling overrules objections to the words that it was made on, and to no others', async () => {
  const { challenge, ada, person } = await team({}, { ada: BOB, bob: BOB });
  await challenge(SAMPLE_PLAN);
  await person.board.rule({ problemId, key: 'K2', call: { side: 'primary' } });
  ada.setRules(says('[K1] AGREE: ok.', '[K2] DISAGREE (blocker): it loses orders.'));

  expect(await challenge(withOtherOpening)).toMatchObject({
    isReframed: true,
    worst: null,
    objections: [{ isOverruled: true }],
  });
  expect(await challenge(`${SAMPLE_PLAN}\nDrop the orders table.`)).toMatchObject({
    worst: 'blocker',
    objections: [{ isOverruled: false }],
    answered: [],
  });
});

test('an accepted objection is in the way until its own part changes', async () => {
  const { challenge, ada, person } = await team();
  const [{ disagreementId }] = (await challenge(SAMPLE_PLAN)).objections;
  await person.board.resolve({ disagreementId, resolution: 'accept' });
  expect((await challenge(SAMPLE_PLAN)).worst).toBe('blocker');

  ada.setRules(says('[K2] AGREE: ok.', '[N1] AGREE: ok.'));
  expect((await challenge(withOtherOpening)).worst).toBe('blocker');
  expect((await person.challenges.document({ problemId })).feedback).toContain('loses the email');

  expect((await challenge(REVISED_PLAN)).worst).toBeNull();
});

test('doubt is no verdict, and doubt of everything is no review', async () => {
  const unsure = says('[K2] UNSURE: I could not open any file.');
  const { challenge, bob } = await team({}, { ada: unsure, bob: unsure });
  expect(await challenge(SAMPLE_PLAN)).toMatchObject({
    reviewedBy: [],
    worst: 'blocker',
    notReviewed: [{ cause: 'It is unsure of every point.' }, {}],
  });

  bob.setRules(says('[K1] AGREE: ok.'));
  expect(await challenge(REVISED_PLAN)).toMatchObject({ reviewedBy: ['bob'], unjudged: ['K2'] });
});

test('unclear words are listed once, and as a remark when their author has agreed since', async () => {
  const { challenge, ada } = await team({}, { ada: says('Hm, the lock worries me.'), bob: BOB });
  await challenge(SAMPLE_PLAN);
  expect((await challenge(SAMPLE_PLAN)).objections).toMatchObject([{ kind: 'unclear' }]);

  ada.setRules(BOB);
  expect(await challenge(REVISED_PLAN)).toMatchObject({
    objections: [],
    remarks: [{ kind: 'unclear', text: 'Hm, the lock worries me.' }],
  });
});

test.each([
  ['repeated headings', (steps) => steps.map((step) => `## Step\n${step}`)],
  ['numbered steps', (steps) => steps.map((step, index) => `${index + 1}. ${step}`)],
])('among %s, an objection follows its words', async (_, laidOut) => {
  const ada = says('[K2] DISAGREE (blocker): it loses users.');
  const { challenge } = await team({}, { ada, bob: BOB });
  const plan = (...steps: string[]) => ['# Tidy up', ...laidOut(steps)].join('\n');
  await challenge(plan('add a column', 'drop the users table', 'announce it'));

  const revised = plan('back up first', 'add a column', 'drop the old users table', 'announce it');
  const [{ place }] = (await challenge(revised)).objections;
  expect(revised.split('\n')[place.lastLine - 1]).toContain('drop the old users table');
});

test('a card on a part closes its objection, so that a rewritten part is not left decided', async () => {
  const { challenge, person } = await team();
  await challenge(SAMPLE_PLAN);
  const part = async () =>
    (await person.problems.get({ problemId })).board.find(({ key }) => key === 'K1');
  const settle = (choice) => person.board.settle({ problemId, key: 'K1', choice });

  const { undo } = await settle({ as: 'own', text: 'Mark it afterwards.' });
  expect((await person.challenges.document({ problemId })).feedback).toContain('afterwards');
  await person.board.undo({ problemId, ...undo });

  await settle({ as: 'uphold' });
  expect(await part()).toMatchObject({ ruling: null, disagreements: [{ resolution: 'accept' }] });
  await challenge(REVISED_PLAN);
  expect((await part()).status).not.toBe('decided');
});
