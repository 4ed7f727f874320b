import { describe, expect, test } from 'vitest';
import { testLedger, type Api } from '@/server/testing/ledger';

async function decide(
  person: Api,
  problem: { title: string } | { problemId: number },
  title: string,
) {
  const input = { problem, decision: { title }, rationale: 'It is the simplest.' };
  const { digest } = await person.decisions.previewDecideNow(input);
  return person.decisions.decideNow({ ...input, digest });
}

describe('the changes to the list', () => {
  test('hold only what was touched since the cursor', async () => {
    const { person } = await testLedger();
    for (const title of ['Untouched', 'Decided', 'Deleted'])
      await person.problems.create({ title });
    await person.problems.create({ title: 'Deleted with it', parentId: 3 });

    const first = await person.problems.listChanges({});
    expect(first).toMatchObject({ complete: true, problems: await person.problems.list() });

    await decide(person, { problemId: 2 }, 'Do it');
    await person.problems.delete({ problemId: 3 });
    const second = await person.problems.listChanges({ after: first.cursor });
    expect(second).toMatchObject({ complete: false, problems: [{ id: 2, state: 'approved' }] });
    expect(second.deletedIds.toSorted()).toEqual([3, 4]);

    expect(await person.problems.listChanges({ after: second.cursor })).toEqual({
      cursor: second.cursor,
      complete: false,
      problems: [],
      deletedIds: [],
    });

    await person.problems.restore({ problemId: 3 });
    const third = await person.problems.listChanges({ after: second.cursor });
    expect(third.problems).toMatchObject([{ id: 3 }, { id: 4, parentId: 3 }]);
  });

  test("are the whole list for another log's cursor", async () => {
    const [here, there] = [await testLedger(), await testLedger()];
    await here.person.problems.create({ title: 'Here' });
    await there.person.problems.create({ title: 'There' });

    const { cursor } = await there.person.problems.listChanges({});
    expect(await here.person.problems.listChanges({ after: cursor })).toMatchObject({
      complete: true,
      problems: [{ title: 'Here' }],
    });
  });
});

test('recent decisions are the approvals that still stand, the latest first', async () => {
  const { person } = await testLedger();
  for (const title of ['Twice', 'Once', 'Stale', 'Deleted'])
    await decide(person, { title }, 'First');
  await decide(person, { problemId: 1 }, 'Second');
  await person.problems.edit({ problemId: 3, title: 'Edited' });
  await person.problems.delete({ problemId: 4 });

  expect(await person.decisions.recent()).toMatchObject([
    { problemId: 1, problemTitle: 'Twice', title: 'Second', state: 'approved' },
    { problemId: 2, problemTitle: 'Once', title: 'First' },
  ]);
});
