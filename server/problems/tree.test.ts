import { expect, test } from 'vitest';
import { testLedger } from '@/server/testing/ledger';

async function family() {
  const { person } = await testLedger();
  const add = async (title, parentId) =>
    (await person.problems.create({ title, parentId })).problemId;
  const titles = async (input) => (await person.problems.list(input)).map(({ title }) => title);
  const root = await add('root');
  const child = await add('child', root);
  return { person, add, titles, root, child, grandchild: await add('grandchild', child) };
}

test('deleting takes the sub-problems, and restoring brings back just those', async () => {
  const { person, titles, root, grandchild } = await family();
  await person.problems.delete({ problemId: grandchild });

  expect(await person.problems.delete({ problemId: root })).toEqual({ deleted: 2 });
  expect(await titles()).toEqual([]);
  expect(await titles({ deleted: true })).toEqual(['root', 'grandchild']);
  await expect(person.problems.addNote({ problemId: root, body: 'x' })).rejects.toThrow(
    'has been deleted',
  );

  await person.problems.restore({ problemId: root });
  expect(await titles()).toEqual(['root', 'child']);
  await expect(person.problems.restore({ problemId: root })).rejects.toThrow(
    'has not been deleted',
  );
});

test('restoring a sub-problem brings back what it hangs from', async () => {
  const { person, titles, root, grandchild } = await family();
  await person.problems.delete({ problemId: grandchild });
  await person.problems.delete({ problemId: root });

  await person.problems.restore({ problemId: grandchild });
  expect(await titles()).toEqual(['root', 'child', 'grandchild']);
});

test('a number is never used twice', async () => {
  const { person, add, grandchild } = await family();
  await person.problems.delete({ problemId: grandchild });
  expect(await add('next')).toBe(grandchild + 1);
});

test('problems nest 32 deep and no deeper', async () => {
  const { add, grandchild } = await family();
  let deepest = grandchild;
  for (let depth = 4; depth <= 32; depth += 1) deepest = await add(`level ${depth}`, deepest);

  await expect(add('too deep', deepest)).rejects.toThrow('at most 32 deep');
});

test('a title is one line, and never blank', async () => {
  const { person, add, titles, root } = await family();
  await add(' Two\r\nlines ');

  expect((await titles()).at(-1)).toBe('Two lines');
  await expect(person.problems.edit({ problemId: root, title: ' ' })).rejects.toThrow(
    'title: must not be blank',
  );
});

test('an alternative belongs to its own problem, and stays while it is selected', async () => {
  const { person, root, child } = await family();
  const { alternativeId } = await person.alternatives.add({ problemId: root, title: 'One' });
  const choice = { alternativeId, rationale: 'Why not' };

  await expect(person.decisions.select({ problemId: child, ...choice })).rejects.toThrow(
    'no such alternative',
  );
  await expect(
    person.problems.addEvidence({ problemId: child, alternativeId, quote: 'x' }),
  ).rejects.toThrow('no alternative');
  await expect(
    person.decisions.select({ problemId: root, alternativeId, rationale: '' }),
  ).rejects.toThrow('rationale');

  await person.decisions.select({ problemId: root, ...choice });
  await expect(person.alternatives.delete({ alternativeId })).rejects.toThrow('cannot be deleted');
  await person.decisions.defer({ problemId: root, rationale: 'Later' });
  await person.alternatives.delete({ alternativeId });
  await person.alternatives.restore({ alternativeId });
  expect((await person.problems.get({ problemId: root })).alternatives).toMatchObject([
    { title: 'One' },
  ]);
});

test('an external key creates a problem once, even after it is deleted', async () => {
  const { person, agent } = await testLedger();
  const create = (externalKey: string) => agent.problems.create({ title: 'Queue', externalKey });

  const created = await Promise.all([create('issue-1'), create('issue-1'), create('issue-2')]);
  expect(created.map(({ problemId }) => problemId)).toEqual([1, 1, 2]);

  await person.problems.delete({ problemId: 1 });
  expect(await create('issue-1')).toEqual({ problemId: 1 });
  expect(await agent.problems.list()).toMatchObject([{ id: 2 }]);
});
