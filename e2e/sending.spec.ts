import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { SAMPLE_FILES, SAMPLE_PROBLEM, WORKER_SOURCE } from '@/server/testing/samples';
import { scriptedAgent, type ScriptRule } from '@/server/testing/scripted-agent';
import { expectAccessible } from './support/accessibility';
import type { Sandbox } from './support/sandbox';
import type { TestServer } from './support/server';
import { expect, test } from './support/test';

const WORKER = 'src/worker.js';
const FIXED = 'export const processOrder = (order) => outbox.add(order);\n';
const BUILDS = { writeFiles: { [WORKER]: FIXED }, answer: 'Added the outbox.' };

test.beforeEach(({ sandbox }) => sandbox.commit(SAMPLE_FILES));

async function usePrimary(sandbox: Sandbox, rules: ScriptRule[]) {
  const agent = scriptedAgent(sandbox.bin, 'claude', rules);
  await sandbox.dlg('config', '--yes', 'use', 'claude');
  return agent;
}

/** Approves a decision, and opens the dialog that sends it. */
async function openSendDialog(page: Page, server: TestServer) {
  const input = {
    problem: SAMPLE_PROBLEM,
    decision: { title: 'Use an outbox', description: 'Write a row with the order.' },
    rationale: 'It survives a restart.',
  };
  const { brief, digest } = await server.person.decisions.previewDecideNow.query(input);
  const { problemId } = await server.person.decisions.decideNow.mutate({ ...input, digest });
  await page.goto(`${server.url}/problems/${problemId}?tab=decisions#key=${server.key}`);

  const section = page.getByRole('region', { name: 'Implementation' });
  await section.getByRole('button', { name: 'Send', exact: true }).click();
  const state = async () => (await server.person.problems.get.query({ problemId })).state;
  return { brief, section, state, dialog: page.getByRole('dialog') };
}

test('sends the brief that is shown, and follows a failed check with an addendum', async ({
  page,
  sandbox,
  server,
}) => {
  const agent = await usePrimary(sandbox, [
    { when: 'Add the notes', writeFiles: { 'notes.txt': 'ok' }, answer: 'Added the notes.' },
    BUILDS,
  ]);
  await sandbox.dlg('config', '--yes', 'set-check', 'cat notes.txt');
  const { brief, section, dialog, state } = await openSendDialog(page, server);

  expect(await dialog.getByRole('group', { name: 'text to send' }).textContent()).toBe(brief);
  await expect(dialog).toContainText(sandbox.root);
  await expect(dialog).toContainText('is not set up to run commands');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();

  await expect(section.getByRole('list', { name: 'Warnings' })).toContainText('check');
  await expect(section).toContainText('outbox.add(order)');
  expect(agent.prompts()).toEqual([brief]);
  await expectAccessible(page);

  await section.getByRole('button', { name: 'Continue with an addendum' }).click();
  await dialog.getByRole('textbox', { name: 'Addendum' }).fill('Add the notes.');
  await dialog.getByRole('button', { name: 'Read the new brief' }).click();
  const amended = await dialog.getByRole('group', { name: 'new brief' }).textContent();
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await dialog.getByRole('button', { name: 'Send to claude' }).click();

  await expect(section.getByText('Finished', { exact: true })).toBeVisible();
  await section.getByRole('tab', { name: 'Report' }).click();
  await expect(section.getByRole('tabpanel')).toHaveText('Added the notes.');
  expect(agent.prompts()).toEqual([brief, amended]);
  await expect.poll(state).toBe('sent');
});

test('cancel and revert previews, puts the files back, and can be undone', async ({
  page,
  sandbox,
  server,
}) => {
  await usePrimary(sandbox, [{ writeFiles: { [WORKER]: FIXED, 'new.js': 'half' }, hang: true }]);
  sandbox.write({ 'mine.txt': 'uncommitted' });
  const { section, dialog, state } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect.poll(() => existsSync(path.join(sandbox.root, 'new.js'))).toBe(true);

  await section.getByRole('button', { name: 'Cancel and revert' }).click();
  await expect(dialog.getByRole('listitem')).toHaveText(['new.jsRemove', `${WORKER}Restore`]);
  await dialog.getByRole('button', { name: 'Revert', exact: true }).click();
  await expect(dialog).toBeHidden();
  expect(sandbox.git('status', '--porcelain')).toBe('?? mine.txt');
  await expect.poll(state).toBe('approved');

  await section.getByRole('button', { name: 'Undo revert' }).click();
  await dialog.getByRole('button', { name: 'Undo revert' }).click();
  await expect(dialog).toBeHidden();
  expect(sandbox.read(WORKER)).toBe(FIXED);
});

test('after kill -9 mid-run, the next start offers revert and retry', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/net::ERR_/);
  const agent = await usePrimary(sandbox, [{ ...BUILDS, hang: true }]);
  const { section, dialog, state } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect.poll(() => sandbox.read(WORKER)).toBe(FIXED);

  await server.kill();
  await server.start();
  await expect(section.getByText('Interrupted', { exact: true })).toBeVisible();
  expect(agent.calls()).toHaveLength(1);

  await section.getByRole('button', { name: 'Revert', exact: true }).click();
  await dialog.getByRole('button', { name: 'Revert', exact: true }).click();
  await expect(dialog).toBeHidden();
  expect(sandbox.read(WORKER)).toBe(WORKER_SOURCE);

  agent.setRules([BUILDS]);
  await section.getByRole('button', { name: 'Retry' }).click();
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect.poll(state).toBe('sent');
  expect(sandbox.read(WORKER)).toBe(FIXED);
});

test('kill -9 during the checks leaves finished work sent, and says that they did not run', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/net::ERR_/);
  await usePrimary(sandbox, [BUILDS]);
  await sandbox.dlg('config', '--yes', 'set-check', "sh -c 'echo $((6 * 7)) tests; sleep 600'");
  const { section, dialog, state } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect(section).toContainText('42 tests');

  await server.kill();
  await server.start();
  await expect(section.getByRole('list', { name: 'Warnings' })).toContainText(
    'checks were stopped',
  );
  await expect.poll(state).toBe('sent');
});

test('with no CLI, the brief is sent by hand, compared, and reverted around a conflict', async ({
  page,
  context,
  sandbox,
  server,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const { brief, section, dialog, state } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Copy and send by hand' }).click();
  await expect(dialog).toBeHidden();
  await expect.poll(clipboard).toBe(brief);

  await page.reload();
  sandbox.write({ [WORKER]: FIXED, 'new.js': 'new' });
  await section.getByRole('button', { name: 'Mark as sent' }).click();
  await expect(section).toContainText('outbox.add(order)');
  await expect.poll(state).toBe('sent');

  await section.getByRole('tab', { name: 'Comparison' }).click();
  await section.getByRole('button', { name: 'Copy the prompt' }).click();
  await expect.poll(clipboard).toContain(`+${FIXED}`);
  await section.getByRole('textbox', { name: 'Reviewer', exact: true }).fill('Chat');
  await section.getByRole('textbox', { name: 'comparison' }).fill('DIFFERS: no poller');
  await section.getByRole('button', { name: 'Save comparison' }).click();
  await expect(section.getByRole('article', { name: 'Comparison by Chat' })).toContainText(
    'no poller',
  );

  sandbox.write({ 'new.js': 'edited since' });
  await section.getByRole('button', { name: 'Revert', exact: true }).click();
  const revert = dialog.getByRole('button', { name: 'Revert', exact: true });
  await expect(revert).toBeDisabled();
  await dialog.getByRole('checkbox', { name: 'Go on' }).check();
  await revert.click();
  await expect(dialog).toBeHidden();
  expect([sandbox.read(WORKER), sandbox.read('new.js')]).toEqual([WORKER_SOURCE, 'edited since']);
});
