import { expect, test } from 'vitest';
import { sha256 } from '@/server/store/hashes';
import { analysedProblem, approveShown, testLedger } from '@/server/testing/ledger';
import { LAYOUT } from './basis';
import { storyOf } from './render';

const MARKDOWN = '# Why\n\n- <b>One</b> ![two](https://example.org)\n\n| a |\n|-|\n| `b` |';

test('LAYOUT is the digest of how decisions are told', async () => {
  const { person } = await testLedger({ secondary_names: ['gemini'] });
  const calls = [null, { side: 'own', text: 'Poll every second.' }, { side: 'primary' }];

  for (const call of calls) {
    const problemId = await analysedProblem(person);
    const body = '[K1] AGREE: right.\n[K2] DISAGREE: Five seconds is too slow.';
    await person.reviews.addReply({ problemId, reviewer: 'gemini', body });
    await person.problems.addNote({ problemId, body: 'No new services.' });
    await person.problems.addEvidence({
      problemId,
      quote: 'no such line',
      source: 'src/worker.js:1',
    });
    if (call) {
      await person.board.rule({ problemId, key: 'K1', call: { side: 'own', text: 'One table.' } });
      await person.board.rule({ problemId, key: 'K2', call });
    }

    if (call?.side === 'primary') {
      const own = { problemId, title: 'Use cron', description: MARKDOWN };
      const { alternativeId } = await person.alternatives.add(own);
      const rationale = `It is simpler\n\n${MARKDOWN}`;
      await person.decisions.select({ problemId, alternativeId, rationale });
    } else {
      const { analysis } = await person.problems.get({ problemId });
      await person.decisions.acceptAnalysis({ problemId, analysisId: analysis.id });
    }
    await approveShown(person, problemId);
  }

  const stories = (await person.adr.documents()).map((each) => storyOf({ ...each, date: 'DAY' }));
  const told = stories.join('\n');
  for (const heading of ['Decision Drivers', 'Evidence', 'Dissent', 'Other Rulings', 'Pros and']) {
    expect(told).toContain(`# ${heading}`);
  }
  expect(LAYOUT, 'Set LAYOUT in basis.ts to the expected value').toBe(sha256(told).slice(0, 6));
});
