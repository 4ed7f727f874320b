import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { SAMPLE_FILES, SAMPLE_PROBLEM, WORKER_SOURCE } from '@/server/testing/samples';
import { scriptedAgent, type ScriptRule } from '@/server/testing/scripted-agent';
import { expectAccessible } from './support/accessibility';
import { exactBrief } from './support/ending';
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

  expect(await (await exactBrief(dialog)).textContent()).toBe(brief);
  await expect(dialog).toContainText(sandbox.root);
  await expect(dialog).toContainText('is not set up to run commands');
  await expect(dialog).toContainText(/This first time, \d+ files/);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();

  await expect(section.getByRole('list', { name: 'Warnings' })).toContainText('check');
  await expect(section.getByRole('list', { name: 'Changed files' })).toContainText(WORKER);
  expect(agent.prompts()).toEqual([brief]);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Choose what to fix' }).click();
  await expect(dialog.getByRole('checkbox', { name: 'A failed check' })).toBeChecked();
  await dialog.getByRole('textbox', { name: 'In your own words' }).fill('Add the notes.');
  await expect(dialog.getByRole('group', { name: 'addendum' })).toContainText('Add the notes.');
  const added = await dialog.getByRole('group', { name: 'addendum' }).textContent();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Approve and send to claude' }).click();

  await expect(section.getByText('Finished', { exact: true })).toBeVisible();
  await section.getByRole('tab', { name: 'Report' }).click();
  await expect(section.getByRole('tabpanel')).toHaveText('Added the notes.');
  expect(agent.prompts()).toEqual([brief, `${brief}\n${added}\n`]);
  await expect.poll(state).toBe('sent');
});

test('in place, cancel and revert takes the files that the agent named, and can be undone', async ({
  page,
  sandbox,
  server,
}) => {
  await usePrimary(sandbox, [{ writeFiles: { [WORKER]: FIXED, 'new.js': 'half' }, hang: true }]);
  await sandbox.dlg('config', '--yes', 'implement-in', 'place');
  const { section, dialog, state } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect.poll(() => existsSync(path.join(sandbox.root, 'new.js'))).toBe(true);
  await expect(section).toContainText('new.js');
  sandbox.write({ 'mine.txt': 'written meanwhile' });

  await section.getByRole('button', { name: 'Cancel and revert' }).click();
  await expect(dialog.getByRole('listitem')).toHaveText([
    'mine.txtStays',
    'new.jsRemove',
    `${WORKER}Write`,
  ]);
  await dialog.getByRole('button', { name: 'Revert', exact: true }).click();
  await expect(dialog).toBeHidden();
  expect(sandbox.git('status', '--porcelain')).toBe('?? mine.txt');
  await expect.poll(state).toBe('approved');

  await section.getByRole('button', { name: 'Undo revert' }).click();
  await dialog.getByRole('button', { name: 'Undo revert' }).click();
  await expect(dialog).toBeHidden();
  expect(sandbox.read(WORKER)).toBe(FIXED);
});

test('after kill -9 mid-run, the result is kept, and can be discarded and retried', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/net::ERR_/);
  const agent = await usePrimary(sandbox, [{ ...BUILDS, hang: true }]);
  const { section, dialog, state } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect(section).toContainText(WORKER);

  await server.kill();
  await server.start();
  await expect(section.getByText('Interrupted', { exact: true })).toBeVisible();
  expect(agent.calls()).toHaveLength(1);

  await expect(section.getByRole('list', { name: 'Changed files' })).toContainText(WORKER);
  await section.getByRole('button', { name: 'Discard' }).click();
  await dialog.getByRole('button', { name: 'Discard' }).click();
  await expect(dialog).toBeHidden();
  expect(sandbox.read(WORKER)).toBe(WORKER_SOURCE);

  agent.setRules([BUILDS]);
  await section.getByRole('button', { name: 'Retry' }).click();
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect.poll(state).toBe('sent');
  expect(sandbox.read(WORKER)).toBe(FIXED);
});

test('kill -9 during the checks keeps finished work, which once applied says that they did not run', async ({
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
  await section.getByRole('button', { name: 'Apply' }).click();
  await dialog.getByRole('button', { name: 'Apply' }).click();
  await expect(section.getByRole('list', { name: 'Warnings' })).toContainText(
    'checks did not all run',
  );
  expect(sandbox.read(WORKER)).toBe(FIXED);
  await expect.poll(state).toBe('sent');
});

test('with no CLI, the brief is sent by hand, reviewed, and reverted around a conflict', async ({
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
  await expect(section.getByRole('list', { name: 'Changed files' })).toContainText(WORKER);
  await expect.poll(state).toBe('sent');

  await section.getByRole('tab', { name: 'Review' }).click();
  await section.getByRole('button', { name: 'Copy the prompt' }).click();
  await expect.poll(clipboard).toContain(`+${FIXED}`);
  await section.getByRole('textbox', { name: 'Reviewer', exact: true }).fill('Chat');
  await section
    .getByRole('textbox', { name: 'review of the work' })
    .fill('NEW (major): There is no poller.');
  await section.getByRole('button', { name: 'Save review' }).click();
  await expect(section.getByRole('list', { name: 'Findings' })).toContainText('no poller');

  sandbox.write({ 'new.js': 'edited since' });
  await section.getByRole('button', { name: 'Revert', exact: true }).click();
  const revert = dialog.getByRole('button', { name: 'Revert', exact: true });
  await dialog.getByRole('button', { name: 'Tick all' }).click();
  await expect(revert).toBeDisabled();
  await dialog.getByRole('checkbox', { name: 'Go on' }).check();
  await revert.click();
  await expect(dialog).toBeHidden();
  expect([sandbox.read(WORKER), sandbox.read('new.js')]).toEqual([WORKER_SOURCE, 'edited since']);
  await expect(section).toContainText('Part of this work is still in your files');
});

test('the diff has colours, findings at their lines and comments, and scrolls on a phone', async ({
  page,
  sandbox,
  server,
}) => {
  const long = `export const note = '${'<b>wide</b> '.repeat(12)}';\n`;
  await usePrimary(sandbox, [{ ...BUILDS, writeFiles: { [WORKER]: FIXED, 'src/note.ts': long } }]);
  const finding = `NEW (blocker): Nothing defines the outbox.\nEVIDENCE: ${WORKER}:1 \`outbox.add(order)\``;
  const reviewer = scriptedAgent(path.join(sandbox.folder, 'second'), 'plain', [
    { answer: finding },
  ]);
  await sandbox.dlg('config', '--yes', 'set-runner', 'second', reviewer.command);
  const { section, dialog, state } = await openSendDialog(page, server);

  await expect(dialog.getByRole('checkbox', { name: 'Have second review the work' })).toBeChecked();
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect(section.getByRole('list', { name: 'Findings' })).toContainText(/Blocker.*Verified/);
  await section.getByRole('tab', { name: 'Changes' }).click();
  await section.getByRole('button', { name: 'Open the diff' }).click();

  const [worker, note] = [WORKER, 'src/note.ts'].map((name) => dialog.getByRole('group', { name }));
  await expect(worker).toContainText('Nothing defines the outbox.');
  await expect(note.locator('.token.keyword').first()).toHaveText('export');
  await expect(note).toContainText('<b>wide</b>');
  await note.getByRole('button', { name: 'Comment on line 1' }).click();
  await note.getByRole('textbox').fill('Shorten this.');
  await note.getByRole('button', { name: 'Save comment' }).click();
  await expect(note.getByRole('article')).toContainText('Shorten this.');
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Split' }).click();
  await expect(worker.locator('.diff-line').first().getByRole('cell')).toHaveCount(4);
  await page.setViewportSize({ width: 375, height: 700 });
  expect((await note.locator('.diff-code').first().boundingBox()).height).toBeLessThan(30);

  await dialog.getByRole('button', { name: 'Accept with 1 open finding' }).click();
  await expect.poll(state).toBe('accepted');
});

test('a conflict needs the person in Home, and shows both sides', async ({
  page,
  sandbox,
  server,
}) => {
  const go = path.join(sandbox.folder, 'go');
  const agent = await usePrimary(sandbox, [
    { writeFiles: { [WORKER]: FIXED, '.env': 'A=1' }, waitForFile: go, answer: 'Done.' },
  ]);
  sandbox.commit({ '.gitignore': '.env\n' });
  const { section, dialog } = await openSendDialog(page, server);
  await dialog.getByRole('button', { name: 'Send to claude' }).click();
  await expect.poll(agent.calls).toHaveLength(1);
  sandbox.write({ [WORKER]: 'my own\n', '../go': '' });

  await page.goto(server.url);
  const needsYou = page.getByRole('region', { name: 'Needs you' });
  await expect(needsYou).toContainText('could not be applied to your files');
  await needsYou.getByRole('link').click();
  await page.getByRole('button', { name: 'See the conflict' }).click();

  await expect(dialog.getByRole('group', { name: 'Yours, at line 1' })).toContainText('my own');
  await expect(dialog.getByRole('group', { name: 'The agent’s' })).toContainText('outbox.add');
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeDisabled();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save as a local branch' }).click();
  await expect(dialog.getByRole('status')).toContainText('dlg/1-1');
  await page.keyboard.press('Escape');

  await section.getByRole('button', { name: 'Copy over .env' }).click();
  await expect(section.getByRole('status')).toContainText('1 file copied');
  expect([sandbox.read('.env'), sandbox.read(WORKER)]).toEqual(['A=1', 'my own\n']);
});
