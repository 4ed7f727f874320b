import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { SAMPLE_FILES } from '@/server/testing/samples';
import { decideOnEvidence, THEIRS } from './support/adr';
import { expect, test } from './support/test';

test('the workspace exports a decision, and shows its drift until that is accepted', async ({
  page,
  sandbox,
  server,
}) => {
  sandbox.commit({ ...SAMPLE_FILES, ...THEIRS });
  await decideOnEvidence(server);
  sandbox.commit({ 'src/worker.js': '' });
  let checks = 0;
  page.on('request', (request) => (checks += Number(request.url().includes('drift.check'))));

  await page.goto(server.signInUrl);
  const drift = page.getByRole('region', { name: 'The code has moved on' });
  await expect(drift).toContainText('1 verified quote gone from src/worker.js');
  await server.person.problems.create.mutate({ title: 'Something else' });
  await expect(page.getByRole('treeitem', { name: 'Something else' })).toBeVisible();
  expect(checks).toBe(1);

  await drift.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'It still stands' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(drift).toBeHidden();

  await page.goto(`${server.url}/problems/1?tab=decisions`);
  await page.getByRole('button', { name: 'Export as ADR' }).click();
  await expect(page.getByLabel('Folder')).toHaveValue('docs/adr');
  await expect(page.getByRole('button', { name: 'Export', exact: true })).toBeEnabled();
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Done' }).click();
  const file = path.join(sandbox.root, 'docs/adr/0008-outbox.md');
  expect(readFileSync(file, 'utf8')).toContain('Chosen option: "Outbox", because it is durable.');

  appendFileSync(file, 'Our own words.\n');
  await page.getByRole('link', { name: 'Memory' }).click();
  await page.getByRole('button', { name: 'Export as ADRs' }).click();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('Edited since, so left alone');
});

test('a folder of ADRs is offered on the first start, previewed and imported', async ({
  page,
  sandbox,
  idleServer: server,
}) => {
  sandbox.commit(THEIRS);
  await server.start();
  expect(server.output).toContain('This project has a folder of ADRs, docs/adr.');

  await page.goto(server.signInUrl);
  const offer = page.getByText('This project has ADRs in docs/adr');
  await expect(offer).toBeVisible();
  await page.getByRole('button', { name: 'Import…' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Folder of ADRs')).toHaveValue('docs/adr');
  await dialog.getByRole('button', { name: 'Preview the ADRs' }).click();
  await expect(dialog).toContainText('This will bring in 1 record');
  await expect(dialog).toContainText('template.md: a template');

  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog).toContainText('Imported 1 record');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(offer).toBeHidden();
  await page.getByRole('link', { name: 'Memory' }).click();
  await expect(page.getByRole('main')).toContainText('Queues');
});
