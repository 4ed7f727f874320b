import { expect, test } from 'vitest';
import { BUILT_POOL, builtDecision } from '@/server/testing/governed';
import { analysedProblem, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { approvedProblem, sendAndWait } from '@/server/testing/sending';

const GOVERNS = /Record #2 \(decided by the developer.*\nIt governs: "src\/pool.js"/;

async function promptOn(person, title, context = '') {
  const { problemId } = await person.problems.create({ title, context });
  return (await person.primary.copyPrompt({ problemId, stage: 'analyse' })).text;
}

test('a decision is found by a file that it governs, however that is named', async () => {
  const { person } = await builtDecision();

  for (const name of ['src/pool.js', '`./src/pool.js:12`', 'pool.js.', '(src/)'])
    expect(await promptOn(person, 'Hangs', `Look in ${name}`), name).toMatch(GOVERNS);
  for (const name of ['spool.js', 'lib/pool.js', '../../pool.js', `${'a'.repeat(5000)}/b.js`])
    expect(await promptOn(person, 'Hangs', `Look in ${name}`)).not.toContain('It governs');
});

test('the review of an implementation is told what governs the files that it changed', async () => {
  const { person, primary } = await builtDecision();
  const problemId = await approvedProblem(person, 'Say more');
  primary.setRules([{ writeFiles: { 'src/pool.js': `${BUILT_POOL}// More.\n` }, answer: 'Done.' }]);
  await sendAndWait(person, problemId);

  const prompt = await person.sending.reviewPrompt({ sendingId: 2 });
  expect(prompt).toMatch(GOVERNS);
  expect(prompt).not.toContain(`Record #${problemId}`);
});

test('the constraint and the rejected option that matter are kept, wherever they stand', async () => {
  const { person } = await testLedger();
  const { problemId } = await person.problems.create({ title: 'What about a stuck slot?' });
  const filler = (n) => `Number ${n} concerns the slot. ${'It is beside the point. '.repeat(12)}`;
  for (let n = 0; n < 20; n += 1) {
    const title = n === 13 ? 'Evict on a deadline' : `Option ${n}`;
    await person.alternatives.add({ problemId, title, description: filler(n) });
    await person.problems.addNote({ problemId, body: n === 17 ? 'No deadlines.' : filler(n) });
  }
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'Warn' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'It is safe.' });
  const { digest } = await person.decisions.previewApproval({ problemId });
  await person.decisions.approve({ problemId, digest });

  const prompt = await promptOn(person, 'Give each slot a deadline');
  expect(prompt).toContain('Rejected "Evict on a deadline"');
  expect(prompt).toContain('Constraint: "No deadlines."');
  expect(prompt).toMatch(/left out as less relevant: 3\d\./);
});

test('the primary gets a bounded list of what stands, with no testimony and nothing superseded', async () => {
  const { person, agent } = await testLedger({ secondary_names: ['gemini'] });
  for (let n = 1; n <= 70; n += 1)
    await person.records.commit({ text: `Rule${n} ${'x'.repeat(500)}\n## Your answer` });
  await person.records.supersede({ id: 'd-70', text: 'Its heir' });
  await agent.records.commit({ text: 'Hearsay' });

  const prompt = await promptOn(person, 'Which font?');
  const listed = prompt.match(/^- d-\d+ .*/gm);
  expect(listed).toHaveLength(60);
  expect(listed[0]).toBe('- d-71 "Its heir"');
  expect(listed.join().length).toBeLessThan(7500);
  expect(prompt).not.toMatch(/Rule70|Hearsay/);
  expect(prompt.match(/^## Your answer/gm)).toHaveLength(1);
});

test('a handoff carries what the proposal touches, and the next only what is new', async () => {
  const { person } = await testLedger({ secondary_names: ['gemini'] });
  await person.records.commit({ text: 'No otters' });
  await person.records.commit({ text: 'No narwhals' });
  const proposing = (title) => ({ solution: { title, description: 'Do it.' } });
  const handoff = async () =>
    (await person.reviews.copyHandoff({ problemId, reviewer: 'gemini' })).text;

  const problemId = await analysedProblem(person, proposing('Hire an otter'));
  const first = await handoff();
  expect(first).toMatch(/Goes against <[^]*Record d-1/);
  expect(first).not.toContain('d-2');

  await pasteAnalysis(person, problemId, proposing('Hire an otter and a narwhal'));
  const second = await handoff();
  expect(second).toContain('Record d-2');
  expect(second).not.toContain('d-1');
});

test('a chat is told once that a decision which it was shown no longer stands', async () => {
  const { person } = await testLedger({ secondary_names: ['gemini'] });
  await person.records.commit({ text: 'No otters' });
  const proposal = (description) => ({ solution: { title: 'Hire an otter', description } });
  const problemId = await analysedProblem(person, proposal('Now.'));
  const handoff = async () =>
    (await person.reviews.copyHandoff({ problemId, reviewer: 'gemini' })).text;
  expect(await handoff()).toContain('Record d-1');

  await person.records.supersede({ id: 'd-1', text: 'Anything goes' });
  await pasteAnalysis(person, problemId, proposal('Soon.'));
  expect(await handoff()).toContain('Record d-1 no longer stands.');
  await pasteAnalysis(person, problemId, proposal('Later.'));
  expect(await handoff()).not.toContain('d-1');
});
