import { sampleAnalysis } from '@/server/testing/samples';
import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/test';
import { createProblem, finished, pasteRound, setUpAgents, signInAt } from './seed';

const REVIEW = { answer: '[K1] AGREE: sound\n[K2] DISAGREE: poll every second' };

test('usage that was not reported is never shown as zero', async ({ page, server, sandbox }) => {
  const reported = { inputTokens: 12_400, cacheReadTokens: 9000, outputTokens: 800, costUsd: 0.42 };
  setUpAgents(sandbox, [{ answer: sampleAnalysis(), usage: reported }], [REVIEW]);
  const { problemId } = await createProblem(server);
  await pasteRound(server, problemId);
  await signInAt(page, server, `/problems/${problemId}?tab=activity`);

  const usage = page.getByRole('region', { name: 'Usage' });
  await expect(usage).toContainText('No agent has been run yet');

  await finished(server, server.person.reviews.run.mutate({ problemId, reviewer: 'plain' }));
  await expect(usage.getByRole('definition')).toHaveText([
    'Not reported',
    'Not reported',
    'Not reported',
    /^1 /,
  ]);

  await finished(server, server.person.primary.analyse.mutate({ problemId }));
  await expect(usage.getByRole('definition')).toHaveText([
    '$0.42 for 1 of 2 runs',
    '12.4K incl. 9K cached',
    '800',
    /^2 /,
  ]);

  await usage.getByRole('button', { name: 'Usage details' }).click();
  await expect(usage.getByRole('table', { name: 'Usage by round' }).getByRole('row')).toHaveText([
    /^Round/,
    /^Round 1.*Not reported/,
    /^Round 2.*\$0\.42/,
  ]);
  await expect(usage.getByRole('row', { name: 'Review by plain' })).toContainText('Not reported');
  await expectAccessible(page);
});

test("the scorecard counts the person's rulings, once there is a reviewer", async ({
  page,
  server,
  sandbox,
}) => {
  setUpAgents(sandbox, [], [REVIEW]);
  const { problemId } = await createProblem(server);
  await pasteRound(server, problemId);
  await signInAt(page, server, '/');

  const scorecard = page.getByRole('region', { name: 'Reviewer scorecard' });
  await expect(page.getByRole('region', { name: 'Usage' })).toContainText('No agent');
  await expect(scorecard).toBeHidden();

  await finished(server, server.person.reviews.run.mutate({ problemId, reviewer: 'plain' }));
  const call = { side: 'reviewer', reviewer: 'plain' } as const;
  await server.person.board.rule.mutate({ problemId, key: 'K2', call });

  await expect(scorecard.getByRole('row', { name: 'plain' }).getByRole('cell')).toHaveText([
    '1',
    '1',
    '1',
    '0',
    '0',
    '1',
    '0',
    '0',
    'Not reported',
  ]);
  await expectAccessible(page);
});
