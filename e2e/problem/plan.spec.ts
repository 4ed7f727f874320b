import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import {
  PLAN_AGREEMENT,
  PLAN_OBJECTIONS,
  PROMPT_MARKS,
  REVISED_PLAN,
  SAMPLE_PLAN,
  sampleAnalysis,
} from '@/server/testing/samples';
import { scriptedAgent, type ScriptRule } from '@/server/testing/scripted-agent';
import { keyboard } from '../support/hands';
import type { Sandbox } from '../support/sandbox';
import type { TestServer } from '../support/server';
import { expect, test } from '../support/test';
import { openProblem, seedProject } from './seed';

const ADA: ScriptRule[] = [
  { when: 'another engineer has built', answer: 'SUMMARY: It does what the brief asks.' },
  { when: 'outbox row', answer: PLAN_AGREEMENT },
  { answer: PLAN_OBJECTIONS },
];

/** A primary, and the runner ada, which objects to the sample plan and agrees to its revision. */
function seedTeam(sandbox: Sandbox, settings: object = {}, rules = ADA) {
  const folder = path.join(sandbox.folder, 'agents');
  const ada = scriptedAgent(folder, 'ada', rules);
  const primary = scriptedAgent(folder, 'claude', [
    { when: PROMPT_MARKS.implement, writeFiles: { 'src/once.js': '// Once.\n' }, answer: 'Done.' },
    { answer: sampleAnalysis({ points: [], solution: { title: 'x', description: REVISED_PLAN } }) },
  ]);
  seedProject(sandbox, {
    primary_command: primary.command,
    implement_command: primary.command,
    secondary_names: ['ada'],
    secondary_commands: { ada: ada.command },
    runner_confirmed: [ada.command],
    ...settings,
  });
  return { ada, primary };
}

async function challenge(server: TestServer, plan = SAMPLE_PLAN) {
  const { jobIds } = await server.person.challenges.start.mutate({ what: { plan } });
  for (const jobId of jobIds) await server.person.jobs.wait.query({ jobId });
}

function partsOf(page: Page) {
  const group = (name: string | RegExp) => page.getByRole('group', { name });
  return {
    dialog: page.getByRole('dialog'),
    first: group('K1 Mark the order first'),
    second: group('K2 Retry failures'),
    whole: group('On the whole'),
    objection: page.getByRole('article', { name: 'ada objects to K1' }),
    concern: page.getByRole('article', { name: 'ada raises N1' }),
    button: (name: string | RegExp, within: Page | Locator = page) =>
      within.getByRole('button', { name, exact: true }),
  };
}

test('a pasted plan with two objections is sent in six clicks, with its brief read first', async ({
  page,
  sandbox,
  server,
}) => {
  const { primary } = seedTeam(sandbox);
  const { dialog, first, whole, objection, concern, button } = partsOf(page);
  await page.goto(server.signInUrl);
  await page.evaluate(() => {
    const count = () => (sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1);
    addEventListener('pointerdown', count, true);
  });

  await button('Challenge a plan').click();
  await expect(dialog.getByLabel('Plan', { exact: true })).toBeFocused();
  await page.keyboard.insertText(SAMPLE_PLAN);
  await button('Challenge it').click();

  await expect(first.getByRole('article')).toContainText(/Blocker.*loses the email.*Verified/);
  await expect(whole.getByRole('article')).toContainText(/Minor.*nothing alerts/);
  for (const once of ['Send each email once', 'Call markDone before', 'loses the email'])
    await expect(page.getByRole('main').getByText(once)).toHaveCount(1);
  await first.getByRole('heading').waitFor();
  const [words, note] = [
    await first.getByText('Call markDone').boundingBox(),
    await objection.boundingBox(),
  ];
  expect(note.x).toBeGreaterThan(words.x + words.width);

  await button('Accept', objection).click();
  await expect(objection).toContainText('Accepted');
  await button('Reject', concern).click();
  await expect(concern).toContainText('Rejected');
  await button('Read the brief').click();

  await expect(dialog.getByRole('group', { name: 'The decision' })).toContainText(
    'Call markDone before mailer.send.',
  );
  await expect(dialog.getByRole('group', { name: 'Your rulings' })).toContainText(
    'loses the email',
  );
  expect((await server.anyone.problems.get.query({ problemId: 1 })).selection).toBeNull();
  await button('Approve and send').click();

  await expect(page.getByRole('region', { name: 'Next step' })).toContainText('Accept the work');
  expect(await page.evaluate(() => sessionStorage.clicks)).toBe('6');
  const { brief } = await server.anyone.decisions.approvedBrief.query({ problemId: 1 });
  expect(primary.prompts()[0]).toContain(brief);
});

test('refusals give their cause and lose no text, and a UTF-16 file is read', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/challenges\.start/);
  const { ada } = seedTeam(sandbox);
  const { dialog, objection, button } = partsOf(page);
  const field = dialog.getByLabel('Plan', { exact: true });
  const pick = (name: string, buffer: Buffer) =>
    dialog.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });

  await page.goto(server.signInUrl);
  await button('Search and commands').click();
  await page.getByRole('option', { name: 'Challenge a plan' }).click();
  await button('Challenge it').click();
  await expect(dialog).toContainText('The plan is empty.');

  await field.fill('Half a plan');
  await pick('logo.png', Buffer.from([137, 80, 0, 1]));
  await expect(dialog).toContainText('logo.png is not text.');
  await pick('dump.sql', Buffer.alloc(3 * 1024 ** 2, 'a'));
  await expect(dialog).toContainText('dump.sql is too large');
  await dialog.getByRole('radio', { name: 'The uncommitted diff' }).check();
  await button('Challenge it').click();
  await expect(dialog).toContainText('as they were last committed');

  await page.reload();
  await button('Challenge a plan').click();
  await expect(field).toHaveValue('Half a plan');
  await pick('long.md', Buffer.from('word '.repeat(120_000)));
  await expect(dialog).toContainText('600,000 characters');
  await button('Challenge it').click();
  await expect(dialog).toContainText('larger than the 512 KiB');
  await button('Undo').click();
  await expect(field).toHaveValue('Half a plan');
  expect(await server.anyone.problems.list.query()).toEqual([]);

  await pick('PLAN.md', Buffer.from(`\uFEFF${SAMPLE_PLAN}`, 'utf16le'));
  await expect(field).toHaveValue(SAMPLE_PLAN);
  await dialog.getByLabel('Focus for this run').fill('security');
  await button('Challenge it').dblclick();
  await expect(objection).toBeVisible();
  expect(ada.prompts()).toEqual([expect.stringContaining('above all at security')]);
});

test('a chat’s text is at hand, a failure has its cause, and unclear words are placed beside their part', async ({
  page,
  sandbox,
  server,
}) => {
  seedTeam(sandbox, { secondary_names: ['ada', 'grok'] }, [{ fail: 'notLoggedIn' }]);
  await challenge(server);
  const { clipboard, nextStep } = await openProblem(page, server);
  const { first, second, button } = partsOf(page);
  const missing = page.getByRole('region', { name: 'Not reviewed by' });

  await expect(missing.getByRole('group', { name: 'ada' })).toContainText('not logged in');
  await expect(nextStep).not.toContainText('not logged in');
  await button('Copy handoff').click();
  await expect.poll(clipboard).toContain('Call markDone before');
  await page
    .getByLabel('Reply from grok')
    .fill('[K1] AGREE: on paper. However, it loses orders.\n[K2] UNSURE: I cannot see the mailer.');
  await button('Save reply').click();
  await button('Done').click();
  await button('Skip this round').click();
  await expect(missing).toContainText('ada: You went on without it.');

  await button('Go to the cards').click();
  await expect(first.locator(':focus')).toContainText('it loses orders');
  await button('Disagree', first).click();
  await button('Own words', first).click();
  await first.getByLabel('Your own words').fill('The queue redelivers.');
  await button('Reject', first).click();
  await expect(first).toContainText(/Rejected.*You: The queue redelivers/);

  await expect(second).toContainText('I cannot see the mailer');
  await button('Keep it as it is', second).click();
  await expect(nextStep).toContainText('Approve the plan');
});

test('comments outlive a reload, are withdrawn, and are copied with what was accepted', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/challenges\.comment/);
  seedTeam(sandbox);
  await challenge(server);
  const { clipboard } = await openProblem(page, server);
  const { first, second, whole, concern, button } = partsOf(page);
  const hands = keyboard(page);

  await second.getByRole('heading').waitFor();
  await second.getByText('Retry a failed send').dblclick({ position: { x: 12, y: 10 } });
  await button('Comment on these words').click();
  await page.keyboard.insertText('Back off.');
  await page.reload();
  await button('Save comment', second).click();
  await expect(second.getByRole('article', { name: 'Your comment' })).toContainText(
    /Retry\s*Back off/,
  );

  await hands.press(button('Comment on the whole'));
  await page.keyboard.insertText('A slip.');
  await page.keyboard.press('Control+Enter');
  await expect(button('Comment on the whole')).toBeFocused();
  await hands.press(button('Accept', concern));
  await expect(concern).toBeFocused();
  await hands.press(button('Withdraw', whole));
  await expect(whole).not.toContainText('A slip.');

  await button('Copy feedback').click();
  await expect.poll(clipboard).toMatch(/nothing alerts[^]*"Retry"[^]*Back off/);
  expect(await clipboard()).not.toMatch(/A slip|loses the email/);

  await button('Comment on K1').click();
  await page.keyboard.insertText('Too late.');
  await challenge(server, REVISED_PLAN);
  await expect(first).toContainText('outbox row');
  await button('Save comment').click();
  await expect(first).toContainText('The plan has been revised since you read it.');
  await expect(first.getByRole('textbox')).toHaveValue('Too late.');
});

test('a revision shows what changed and who now agrees, and is not approved in the old one’s place', async ({
  page,
  sandbox,
  server,
}) => {
  seedTeam(sandbox);
  await challenge(server);
  const { nextStep } = await openProblem(page, server);
  const { dialog, first, objection, concern, button } = partsOf(page);

  await button('Approve the plan as it is').click();
  await expect(dialog.getByRole('group', { name: 'Before you approve' })).toContainText(
    'loses the email',
  );
  await button('Other ways to end').click();
  await page.getByRole('menuitem', { name: 'Select without approving' }).click();

  await button('Paste a revision').click();
  await dialog
    .getByLabel('Plan', { exact: true })
    .fill(REVISED_PLAN.split('## Retry')[0] + '## Tell support\n\nMail them.');
  await button('Challenge it').click();
  await expect(objection).toContainText(/Now agrees.*the outbox covers it/);
  await expect(concern).toContainText('Now agrees');
  await button('Show what changed', first).click();
  await expect(first.locator('ins').first()).toContainText('Write');

  await button('Read the brief').click();
  await expect(dialog).toContainText('The plan has been revised since you selected it.');
  await button('Cancel').click();
  await page.getByRole('button', { name: /^Undisputed/ }).click();
  await button('Confirm').click();
  await button('Approve the latest plan instead').click();
  await expect(dialog.getByRole('group', { name: 'The decision' })).toContainText('outbox row');
  await button('Approve only').click();
  await expect(page.getByText('This version is approved')).toBeVisible();
  await expect(nextStep).toContainText('Send for implementation');
});

test('approving mentions a comment that is not saved', async ({ page, sandbox, server }) => {
  seedTeam(sandbox);
  await challenge(server);
  await openProblem(page, server);
  const { dialog, first, button } = partsOf(page);

  await button(/^Comment/, first).click();
  await first.getByRole('textbox').fill('Mind the retries.');
  await button('Approve the plan as it is').click();
  await expect(dialog).toContainText('You have 1 unsaved comment on the plan');
});

test('the primary revises it, and an objection stands until its author has read that', async ({
  page,
  sandbox,
  server,
}) => {
  seedTeam(sandbox);
  await challenge(server);
  const { first, objection, button } = partsOf(page);
  await page.goto(server.signInUrl);
  await page.getByRole('region', { name: 'Needs you' }).getByRole('link').click();

  await button('Ask the primary to revise it').click();
  await expect(first).toContainText(/Changed.*outbox row/s);
  await expect(objection).toContainText('Not said if this version meets it');
  await button('Go').click();
  await expect(objection).toContainText('Now agrees');
});

test('a diff has its objections beside its files, and takes a comment on a line', async ({
  page,
  sandbox,
  server,
}) => {
  seedTeam(sandbox, {}, [{ answer: '[K1] DISAGREE (major): five is too many.' }]);
  sandbox.write({ 'src/retry.js': 'export const TRIES = 5;\n', '.env': 'TOKEN=tok-4471\n' });
  const { dialog, button } = partsOf(page);
  const file = page.getByRole('group', { name: 'K1 src/retry.js' });

  await page.goto(server.signInUrl);
  await button('Challenge a plan').click();
  await dialog.getByRole('radio', { name: 'The uncommitted diff' }).check();
  await button('Challenge it').click();
  await expect(file).toContainText(/TRIES = 5.*five is too many/);
  await button('1 secret, generated or binary file left out').click();
  await expect(page.getByText('.env', { exact: true })).toBeVisible();

  await button('Comment on line 1', file).click();
  await page.keyboard.insertText('Make it three.');
  await button('Save comment').click();
  await expect(file.getByRole('article', { name: 'Your comment' })).toContainText('src/retry.js:1');

  sandbox.write({ 'src/retry.js': 'export const TRIES = 4;\n' });
  await button('Challenge it again').click();
  await button('Challenge it').click();
  await expect(file).toContainText(/TRIES = 4.*Still objects.*On an earlier version/);
});

test('a waiting agent gets the feedback, and goes on once its revision is approved', async ({
  page,
  sandbox,
  server,
}) => {
  seedTeam(sandbox);
  const { dialog, objection, button } = partsOf(page);
  const hook = (event: object) => {
    const input = { session_id: 'one', cwd: sandbox.root, tool_name: 'ExitPlanMode', ...event };
    return sandbox.dlgWith({ input: JSON.stringify(input) }, 'hook', 'claude');
  };
  const leavePlanMode = (plan: string) =>
    hook({ hook_event_name: 'PermissionRequest', tool_input: { plan } });
  const decisionOf = ({ stdout }: { stdout: string }) =>
    JSON.parse(stdout).hookSpecificOutput.decision;

  await page.goto(server.signInUrl);
  await button('Agents').click();
  await page.getByRole('tab', { name: 'Rounds and limits' }).click();
  await page.getByLabel('Have an agent’s plan wait for me here').check();
  await button('Save limits').click();
  await expect(page.getByText('Rounds and limits saved')).toBeVisible();
  await button('Close dialog').click();

  const needsYou = page.getByRole('region', { name: 'Needs you' });
  const abandoned = leavePlanMode(SAMPLE_PLAN);
  await expect(needsYou).toContainText('Claude Code is waiting');
  abandoned.kill('SIGKILL');
  await expect(needsYou).not.toContainText('is waiting');

  const first = leavePlanMode(SAMPLE_PLAN);
  await expect(needsYou).toContainText('Approving the plan here lets it go on.');
  await needsYou.getByRole('link').click();
  await button('Accept', objection).click();
  await button('Return to Claude Code').click();
  expect(decisionOf(await first)).toEqual({
    behavior: 'deny',
    message: expect.stringContaining('loses the email'),
  });
  await expect(page.getByText('is waiting for your answer')).toBeHidden();

  const second = leavePlanMode(REVISED_PLAN);
  await expect(page.getByText('Claude Code is waiting for your answer')).toBeVisible();
  await button('Read the brief').click();
  await expect(dialog).toContainText('Approving lets it go on');
  await button('Approve').click();
  expect(decisionOf(await second).behavior).toBe('allow');
  await expect(page.getByText('This version is approved')).toBeVisible();
  await expect(dialog).toBeHidden();
});

test('without a key it can be read and not settled, and a reported approval decides nothing', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/board\.settle/);
  seedTeam(sandbox);
  const session = { agent: 'claude', id: 'one' } as const;
  await server.anyone.challenges.start.mutate({ what: { plan: SAMPLE_PLAN }, session });
  const { first, objection, button } = partsOf(page);

  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${server.url}/problems/1`);
  await expect(objection).toBeVisible();
  await server.anyone.challenges.reportApproval.mutate({ session, plan: SAMPLE_PLAN });
  await expect(page.getByText('That is its word, and decides nothing here.')).toBeVisible();
  await expect(page.getByText('This version is approved')).toBeHidden();
  await first.getByRole('heading').waitFor();
  const [words, note] = [
    await first.getByText('Call markDone').boundingBox(),
    await objection.boundingBox(),
  ];
  expect(note.y).toBeGreaterThan(words.y);

  await button('Accept', objection).click();
  await expect(page.locator('[data-sonner-toast]')).toContainText(/key/);
  expect((await server.anyone.challenges.report.query({ problemId: 1 })).answered).toEqual([]);
});

test('a reviewer’s focus is saved under Agents, and can be cleared', async ({
  page,
  sandbox,
  server,
}) => {
  const { ada } = seedTeam(sandbox);
  const { dialog, button } = partsOf(page);
  async function setFocus(focus: string) {
    await button('Edit ada').click();
    await page.getByLabel('Focus').fill(focus);
    await button('Save reviewer').click();
    await expect(button('Save reviewer')).toBeHidden();
  }

  await page.goto(server.signInUrl);
  await button('Agents').click();
  await page.getByRole('tab', { name: 'Reviewers' }).click();
  await setFocus('the mail quota');
  await expect(dialog).toContainText('Focus: the mail quota');
  await challenge(server);
  expect(ada.prompts()[0]).toContain('the mail quota');

  await setFocus('');
  await expect(dialog).not.toContainText('Focus:');
});
