import { sampleAnalysis } from '@/server/testing/samples';
import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/test';
import { letLimitsEnd } from '../support/usage-limits';
import { createProblem, finished, setUpAgents, signInAt } from './seed';

test('a running job shows the end of its output, and cancelling keeps it', async ({
  page,
  server,
  sandbox,
}) => {
  const progress = Array.from({ length: 40 }, (_, index) => `Reading <b>part</b> ${index + 1}.`);
  setUpAgents(sandbox, [{ progress, hang: true }]);
  const { problemId } = await createProblem(server);
  await signInAt(page, server, `/problems/${problemId}`);
  await server.person.primary.analyse.mutate({ problemId });

  const panel = page.getByRole('group', { name: 'Analysis', exact: true });
  const output = panel.getByRole('log', { name: 'Live output' });
  const unread = () =>
    output.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);

  await expect(output).toContainText('Reading <b>part</b> 40.');
  await expect(panel.getByRole('timer')).toHaveText(/^\d+s$/);
  await expect.poll(unread).toBeLessThan(2);
  await expectAccessible(page);

  await output.evaluate((box) => box.scrollTo({ top: 0 }));
  await panel.getByRole('button', { name: 'Follow output' }).click();
  await expect.poll(unread).toBeLessThan(2);

  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(output).toBeHidden();

  await page.getByRole('tab', { name: 'Activity' }).click();
  await page.getByRole('button', { name: 'Diagnostics' }).click();
  const past = page.getByRole('list', { name: 'Past jobs' });
  await past.getByRole('button', { name: /Analysis.*Cancelled/ }).click();
  await past.getByRole('button', { name: 'Output', exact: true }).click();
  await expect(past.getByRole('group', { name: 'output', exact: true })).toContainText(
    'part</b> 40.',
  );
});

test('a failure gives its cause and fix, and can be tried again', async ({
  page,
  server,
  sandbox,
}) => {
  const primary = setUpAgents(sandbox, [{ fail: 'notLoggedIn' }]);
  const { problemId } = await createProblem(server);
  await finished(server, server.person.primary.analyse.mutate({ problemId }));
  await signInAt(page, server, `/problems/${problemId}`);

  const panel = page.getByRole('group', { name: 'Analysis', exact: true });
  await expect(panel).toContainText('Claude Code is not logged in');
  await expect(panel).toContainText('auth login');
  await expectAccessible(page);

  primary.setRules([{ answer: sampleAnalysis() }]);
  await panel.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByText('Send order emails through an outbox').first()).toBeVisible();
});

test('a job names denied tool calls, and files that it should not have changed', async ({
  page,
  server,
  sandbox,
}) => {
  const writeFiles = { 'src/worker.js': '// Rewritten.\n' };
  setUpAgents(sandbox, [{ writeFiles, denials: ['npm test'], answer: sampleAnalysis() }]);
  const { problemId } = await createProblem(server);
  await finished(server, server.person.primary.analyse.mutate({ problemId }));
  await signInAt(page, server, `/problems/${problemId}?tab=activity`);

  await page.getByRole('button', { name: 'Diagnostics' }).click();
  const past = page.getByRole('list', { name: 'Past jobs' });
  await past.getByRole('button', { name: /Analysis.*Done/ }).click();

  await expect(past.getByRole('list', { name: 'Changed files' })).toHaveText('src/worker.js');
  await expect(past.getByRole('list', { name: 'Denied tool calls' })).toContainText('npm test');
});

test('a usage limit shows its end, and the work goes on then', async ({
  page,
  server,
  sandbox,
}) => {
  const analyses = { answer: sampleAnalysis(), apiKeySource: 'ANTHROPIC_API_KEY' };
  setUpAgents(sandbox, [{ fail: 'rateLimited', limitSeconds: 7200, times: 1 }, analyses]);
  const { problemId } = await createProblem(server);
  await finished(server, server.person.primary.analyse.mutate({ problemId }));
  await signInAt(page, server, `/problems/${problemId}`);

  const limit = page.getByRole('group', { name: 'Usage limit of claude' });
  await expect(limit).toContainText(/paused for claude until .*\d:\d\d/);
  await expectAccessible(page);
  await limit.getByRole('button', { name: 'Go on then' }).click();
  await expect(limit).toContainText('claude goes on at');

  letLimitsEnd(sandbox);
  const states = async () => (await server.person.jobs.list.query({})).map(({ state }) => state);
  await expect.poll(states).toEqual(['done', 'failed']);
  await expect(limit).toBeHidden();
  await expect(page.getByText('claude: Billed to the API key')).toBeVisible();
});

test('home resumes a queue that a rate limit paused, and cancels every job', async ({
  page,
  server,
  sandbox,
}) => {
  setUpAgents(sandbox, [{ fail: 'rateLimited', times: 1 }, { hang: true }]);
  const [first, second] = [await createProblem(server), await createProblem(server)];
  await finished(server, server.person.primary.analyse.mutate(first));
  await signInAt(page, server, '/');

  await expect(page.getByText('The queue is paused')).toBeVisible();
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('The queue is paused')).toBeHidden();

  for (const problem of [first, second]) await server.person.primary.analyse.mutate(problem);
  const running = page.getByRole('region', { name: 'Running' });
  await expect(running.getByRole('listitem')).toHaveCount(2);
  await expectAccessible(page);

  await running.getByRole('button', { name: 'Cancel all' }).click();
  await page.getByRole('button', { name: 'Stop all jobs' }).click();

  const states = async () => (await server.person.jobs.list.query({})).map(({ state }) => state);
  await expect.poll(states).toEqual(['cancelled', 'cancelled', 'failed']);

  // An open dialog hides the rest of the page from roles, so it has to go first.
  await expect(page.getByRole('button', { name: 'Stop all jobs' })).toBeHidden();
  await expect(running).toBeHidden();
});
