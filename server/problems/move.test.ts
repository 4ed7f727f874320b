import { expect, test } from 'vitest';
import { limits } from '@/server/limits';
import { approveShown, testLedger } from '@/server/testing/ledger';
import { exported, importText, transfer } from '@/server/testing/transfer';
import { verifyLedger } from '@/server/verify/verify';

/** Problems numbered from 1, with these parents. */
async function tree(...parentIds) {
  const ledger = await testLedger();
  for (const [index, parentId] of parentIds.entries())
    await ledger.person.problems.create({ title: `Problem ${index + 1}`, parentId });
  return ledger;
}

async function twoCopies(...parentIds) {
  const [here, there] = [await tree(...parentIds), await testLedger()];
  await transfer(here, there);
  return [here, there];
}

const move = ({ person }, problemId, parentId) => person.problems.move({ problemId, parentId });
const parentsIn = async ({ person }) => (await person.problems.list()).map((each) => each.parentId);
const line = (length) => Array.from({ length }, (_, index) => index || null);

test('a problem moves with its sub-problems, and is deleted with its new parent only', async () => {
  const ledger = await tree(null, 1, 2, null);
  const { person } = ledger;
  const { cursor } = await person.problems.listChanges({});

  await move(ledger, 2, 4);
  expect((await person.problems.listChanges({ after: cursor })).problems).toMatchObject([
    { id: 2, parentId: 4 },
  ]);
  expect((await person.problems.get({ problemId: 3 })).ancestors).toMatchObject([
    { id: 4 },
    { id: 2 },
  ]);
  expect(await person.problems.delete({ problemId: 1 })).toEqual({ deleted: 1 });
  expect(await person.problems.delete({ problemId: 4 })).toEqual({ deleted: 3 });

  await person.problems.restore({ problemId: 3 });
  await move(ledger, 2, null);
  expect(await parentsIn(ledger)).toEqual([null, 2, null]);
});

test('it refuses a circle, a deleted parent, and a line that a restored problem would make too long', async () => {
  const deepest = limits.problemDepth - 1;
  const ledger = await tree(...line(deepest), null, deepest + 1);
  await ledger.person.problems.delete({ problemId: deepest + 2 });

  await expect(move(ledger, 1, 1)).rejects.toThrow('cannot be part of itself');
  await expect(move(ledger, 1, 3)).rejects.toThrow('cannot be part of itself');
  await expect(move(ledger, 1, deepest + 2)).rejects.toThrow('has been deleted');
  await expect(move(ledger, deepest + 1, deepest)).rejects.toThrow('nest at most');
  await move(ledger, deepest + 1, deepest - 1);
});

test('a new brief names the new parent, and an approved one stays as it was', async () => {
  const ledger = await tree(null, null, 1);
  const { person } = ledger;
  const problemId = 3;
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'An outbox' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'It is simple.' });

  await move(ledger, 3, 2);
  const { approvalId } = await approveShown(person, problemId);
  const approved = await person.decisions.brief({ approvalId });
  expect(JSON.stringify(approved)).toContain('Problem 2');
  expect(JSON.stringify(approved)).not.toContain('Problem 1');

  await move(ledger, 3, 1);
  expect(await person.decisions.brief({ approvalId })).toEqual(approved);
  const detail = await person.problems.get({ problemId });
  expect(detail.state).toBe('approved');
  expect(JSON.stringify(detail)).toContain('The problem was moved');
});

test.each(['log', 'go'])(
  'an export as %s keeps a parent that is younger than its child',
  async (format) => {
    const [here, there] = [await tree(null, null), await testLedger()];
    await move(here, 1, 2);
    await transfer(here, there, format);
    expect(await parentsIn(there)).toEqual([2, null]);
  },
);

test('of two moves that make a circle, each copy undoes the same one', async () => {
  const [here, there] = await twoCopies(null, 1, 1);
  await move(here, 2, 3);
  await move(there, 3, 2);

  const [fromHere, fromThere] = [await exported(here), await exported(there)];
  const { warnings } = await importText(here, fromThere);
  await importText(there, fromHere);
  expect(warnings).toEqual([expect.stringContaining('The move of problem #3 was undone')]);

  await transfer(here, there);
  await transfer(there, here);
  for (const ledger of [here, there]) {
    expect(await parentsIn(ledger)).toEqual([null, 3, 1]);
    expect(await ledger.person.conflicts.list({})).toEqual([]);
    expect(await verifyLedger(ledger)).toMatchObject({ ok: true });
  }
});

test('a move that another copy’s sub-problem makes too deep is undone', async () => {
  const last = limits.problemDepth;
  const [here, there] = await twoCopies(...line(last - 1), null);
  await move(here, last, last - 1);
  await there.person.problems.create({ title: 'Below', parentId: last });

  await transfer(there, here);
  expect((await parentsIn(here)).slice(-2)).toEqual([null, last]);
});

test('two places for one problem are a conflict, and the one that is kept makes no circle', async () => {
  for (const side of [1, 2]) {
    const [here, there] = await twoCopies(null, null, null);
    await move(here, 1, 2);
    await move(there, 1, 3);
    await transfer(there, here);

    const [conflict] = await here.person.conflicts.list({});
    expect(conflict.sides.map(({ words }) => words)).toEqual([
      [{ label: 'Under', text: '#2 Problem 2' }],
      [{ label: 'Under', text: '#3 Problem 3' }],
    ]);

    const [shown] = await parentsIn(here);
    await move(here, shown === 2 ? 3 : 2, 1);
    await here.person.conflicts.settle({ id: conflict.id, side });
    expect((await here.person.problems.get({ problemId: 1 })).ancestors).toMatchObject([
      { id: side + 1 },
    ]);
  }
});

test('a move under a problem that another copy deleted is put before the person', async () => {
  const [here, there] = await twoCopies(null, null);
  await move(here, 1, 2);
  await there.person.problems.delete({ problemId: 2 });
  await transfer(there, here);

  const [{ sides }] = await here.person.conflicts.list({});
  expect(sides.map(({ did }) => did)).toContain('Moved #1 inside #2');
});
