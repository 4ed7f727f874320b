import { expect, type Page } from '@playwright/test';
import { SAMPLE_FILES, SAMPLE_PROBLEM } from '@/server/testing/samples';
import { mouse, type Hands } from './hands';
import { BUILT, REPLY } from './main-job-script';
import type { Sandbox } from './sandbox';
import type { TestServer } from './server';

interface MainJob {
  sandbox: Sandbox;
  /** Not yet started. */
  server: TestServer;
  tool: string;
  hands?: Hands;
  /** Runs after each step. */
  between?: () => Promise<void>;
}

/** From a new problem to accepted work, in the browser. Returns the brief that was approved. */
export async function driveMainJob(
  page: Page,
  { sandbox, server, tool, hands = mouse, between }: MainJob,
): Promise<string> {
  sandbox.commit(SAMPLE_FILES);
  await server.start();
  expect(await sandbox.dlg('config', 'use', '--yes', tool)).toMatchObject({ exitCode: 0 });
  await server.person.settings.updatePreferences.mutate({ values: { secondaryNames: ['chat'] } });
  await page.goto(server.signInUrl);

  const nextStep = page.getByRole('region', { name: 'Next step' });
  const dialog = page.getByRole('dialog');
  const button = (name: string, within = page.locator('body')) =>
    within.getByRole('button', { name, exact: true }).first();

  async function arriveAt(step: string) {
    await expect(nextStep).toContainText(step, { timeout: 120_000 });
    await between?.();
    await expect(nextStep).toContainText(step);
  }

  await hands.press(button('New problem'));
  await hands.type(dialog.getByLabel('Title'), SAMPLE_PROBLEM.title);
  await hands.type(dialog.getByLabel('Context'), SAMPLE_PROBLEM.context);
  await hands.press(button('Create problem'));
  await arriveAt('Analyse the problem');

  await hands.press(button('Go', nextStep));
  await arriveAt('Settle what waits for you');
  await expect(page.getByRole('list', { name: 'Evidence' }).first()).toContainText('Verified');

  await hands.type(page.getByPlaceholder('Your answer'), 'Two seconds');
  await hands.press(button('Save answer'));
  await arriveAt('Re-analyse');
  await hands.press(button('Go', nextStep));
  await arriveAt('Ask the reviewers');

  await hands.press(button('Ask reviewers', nextStep));
  await hands.press(button('Copy handoff'));
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('Two seconds');
  await arriveAt('Paste the replies');

  await hands.press(button('Paste a reply', nextStep));
  await hands.type(page.getByRole('textbox', { name: /reply/i }), REPLY);
  await hands.press(button('Save reply'));
  await expect(dialog).toContainText('poll every second');
  await page.keyboard.press('Escape');
  await arriveAt('Process the replies');
  await hands.press(button('Go', nextStep));
  await arriveAt('Settle what waits for you');

  await hands.press(button('Go with chat'));
  await arriveAt('Generate the final proposal');
  await hands.press(button('Generate final proposal', nextStep));
  await arriveAt('The final proposal is ready');

  await hands.press(button('Read the brief', nextStep));
  await hands.press(button('Exact text', dialog));
  const brief = await dialog.getByRole('group', { name: 'brief', exact: true }).textContent();
  expect(brief).toMatch(/polled every second[^]*poll every second[^]*Two seconds/);
  expect(sandbox.git('status', '--porcelain')).toBe('');
  await hands.press(button('Approve and send', dialog));
  await arriveAt('Accept the work');
  expect(sandbox.read(BUILT.path)).toBe(BUILT.content);

  await hands.press(button('Read the diff', nextStep));
  await expect(dialog.getByRole('group', { name: BUILT.path })).toContainText(BUILT.content.trim());
  await hands.press(button('Accept', dialog));
  await arriveAt('You have accepted the work');

  expect(await server.anyone.problems.list.query()).toMatchObject([{ state: 'accepted' }]);
  return brief;
}
