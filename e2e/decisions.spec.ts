import type { Page } from '@playwright/test';
import {
  fencedJson,
  SAMPLE_FILES,
  SAMPLE_FINAL,
  SAMPLE_PROBLEM,
  sampleAnalysis,
} from '@/server/testing/samples';
import { expectAccessible } from './support/accessibility';
import { exactBrief } from './support/ending';
import type { TestServer } from './support/server';
import { expect, test } from './support/test';

const problemId = 1;

async function primarySays({ person }: TestServer, stage: 'analyse' | 'finalise', answer: object) {
  await person.primary.copyPrompt.mutate({ problemId, stage });
  await person.primary.pasteAnswer.mutate({ problemId, stage, text: fencedJson(answer) });
}

async function reviewerSays({ person }: TestServer, reviewer: string, body: string) {
  await person.reviews.addReply.mutate({ problemId, reviewer, body });
}

async function approve({ person }: TestServer) {
  const { digest } = await person.decisions.previewApproval.query({ problemId });
  await person.decisions.approve.mutate({ problemId, digest });
}

async function openDecisions(page: Page, server: TestServer, action = '') {
  const query = `tab=decisions${action && `&do=${action}`}`;
  await page.goto(`${server.url}/problems/${problemId}?${query}#key=${server.key}`);
}

const problemOf = (server: TestServer) => server.person.problems.get.query({ problemId });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test.beforeEach(async ({ sandbox, server }) => {
  sandbox.commit(SAMPLE_FILES);
  await server.person.problems.create.mutate(SAMPLE_PROBLEM);

  const questions = [{ question: 'How late may an email be?', assumption: 'One minute' }];
  await primarySays(server, 'analyse', sampleAnalysis({ questions }));
  await reviewerSays(
    server,
    'gemini',
    '[K1] AGREE: Sound.\n[K2] DISAGREE: Poll every second.\nEVIDENCE: src/worker.js:9 `sleep(5000)`',
  );
});

test('a cell leads to the reviewer’s words, and a row to a ruling', async ({ page, server }) => {
  await openDecisions(page, server);

  const cell = page.getByRole('button', { name: 'gemini on K2:' });
  await expect(cell).toContainText('Disagree');
  await expect(cell).toContainText('1 quote not found');
  await cell.click();

  const words = page.getByRole('group', { name: 'gemini on K2' });
  await expect(words).toContainText('Poll every second.');
  await expectAccessible(page);
  await words.getByRole('button', { name: 'Open the reply at line 2' }).click();
  await expect(page.getByRole('dialog')).toContainText('[K2] DISAGREE');
  await page.keyboard.press('Escape');

  await words.getByRole('button', { name: 'Ask about this' }).click();
  await expect(page.getByRole('dialog')).toContainText('in the next text that you copy for it');
  await page.getByLabel('Question', { exact: true }).fill('Why a second?');
  await button(page, 'Save question').click();

  await page
    .getByRole('region', { name: 'To settle' })
    .getByRole('button', { name: /^K2/ })
    .click();
  await button(page, 'Go with gemini').click();
  await expect(button(page, 'Change ruling on K2')).toBeVisible();

  await page.getByRole('button', { name: 'K2 Poll interval' }).click();
  await expect(page.getByRole('list', { name: 'History of K2' }).getByRole('listitem')).toHaveText([
    /proposed.*every 5 seconds/,
    /gemini.*Disagree.*Poll every second/,
    /You asked gemini.*Why a second/,
    /You went with gemini.*Poll every second/,
  ]);

  await button(page, 'Change ruling on K2').click();
  await expectAccessible(page);
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: 'Withdraw the ruling' }).click();
  await expect(page.getByRole('region', { name: 'To settle' })).toContainText('Poll interval');
});

test('alternatives are added, restored and selected with a reason', async ({ page, server }) => {
  await openDecisions(page, server, 'addAlternative');
  await page.getByLabel('Title').fill('Use a <b>queue</b>');
  await page.keyboard.press('Enter');

  const own = page.getByRole('article', { name: 'Use a <b>queue</b>' });
  await own.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(own).toBeHidden();
  await button(page, 'Undo').click();

  await own.getByRole('button', { name: 'Select' }).click();
  await page.getByLabel('Rationale').fill('We run one already.');
  await button(page, 'Other ways to end').click();
  await page.getByRole('menuitem', { name: 'Select without approving' }).click();

  const decision = page.getByRole('region', { name: 'Decision', exact: true });
  await expect(decision).toContainText('We run one already.');

  await page.getByRole('article', { name: 'Lock in Redis' }).getByText('Select').click();
  await button(page, 'Approve only').click();
  await expect(decision).toContainText('Lock in Redis');

  await button(page, 'Change the decision').click();
  await page.getByRole('menuitem', { name: 'Defer' }).click();
  await page.getByLabel('Why it can wait').fill('After the sale.');
  await page.keyboard.press('Control+Enter');
  await expect(decision).toContainText('Deferred');

  await button(page, 'Change the decision').click();
  await page.getByRole('menuitem', { name: 'Reopen' }).click();
  await button(page, 'Reopen').click();
  await expect(decision).toBeHidden();
});

test('only the brief that was read can be approved', async ({ page, server }) => {
  await primarySays(server, 'finalise', SAMPLE_FINAL);
  await openDecisions(page, server, 'approve');

  const looseEnds = page.getByRole('group', { name: 'Before you approve' });
  await expect(looseEnds).toContainText(/gemini on K2.*Poll every second/s);
  await expect(looseEnds).toContainText('How late may an email be?');

  const brief = await exactBrief(page.getByRole('dialog'));
  await page.getByLabel('Note (optional)').fill('Keep the old template.');
  await expect(brief).toContainText('Keep the old template.');
  await expectAccessible(page);

  const call = { side: 'own', text: 'Poll twice a second.' } as const;
  await server.person.board.rule.mutate({ problemId, key: 'K2', call });
  await expect(page.getByText('The brief changed while you were reading it')).toBeVisible();
  await expect(brief).toContainText('Poll twice a second.');
  await expect(button(page, 'Approve only')).toBeDisabled();

  await button(page, 'I have read it').click();
  const shown = await brief.textContent();
  await page.getByRole('checkbox', { name: 'Nothing to build' }).check();
  await button(page, 'Approve').click();

  await button(page, 'Read approved brief').click();
  await expect(page.getByRole('dialog', { name: 'Approved brief' })).toContainText('SHA-256');
  expect(await brief.textContent()).toBe(shown);
  expect(await problemOf(server)).toMatchObject({ state: 'approved', nextStep: 'none' });
});

test('changes since approval show both versions', async ({ page, server }) => {
  await primarySays(server, 'finalise', SAMPLE_FINAL);
  await approve(server);
  await primarySays(server, 'finalise', { ...SAMPLE_FINAL, title: 'Use an outbox with triggers' });
  await openDecisions(page, server);

  await button(page, 'Read full proposal').click();
  await expect(page.getByRole('dialog')).toContainText('1 of 2 points settled');
  await button(page, 'Copy Markdown').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(SAMPLE_FINAL.description);
  await button(page, 'Close').click();

  const version = (name: string) => page.getByRole('group', { name, exact: true });
  await button(page, 'Review changes').click();
  await expect(version('Approved')).toContainText(SAMPLE_FINAL.title);
  await expect(version('Newer final proposal')).toContainText('with triggers');

  await button(page, 'Select the newer proposal').click();
  await page.getByLabel('Rationale').fill('No polling.');
  await expect(page.getByRole('dialog')).toContainText('This replaces your approval');
  await button(page, 'Other ways to end').click();
  await page.getByRole('menuitem', { name: 'Select without approving' }).click();
  await expect(page.getByText('Nothing can be sent until you approve again.')).toBeVisible();

  await button(page, 'Review changes').click();
  await expect(version('In the approved brief')).toContainText(SAMPLE_FINAL.title);
  await expect(version('In a brief written now')).toContainText('No polling.');
});
