import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/test';

test('the next step leads through the demo, which leaves nothing behind', async ({
  page,
  sandbox,
}) => {
  const temporary = path.join(sandbox.folder, 'tmp');
  mkdirSync(temporary);
  const demo = sandbox.dlgWith({ env: { TMPDIR: temporary } }, 'demo', '--no-browser');
  let output = '';
  demo.stdout.on('data', (chunk) => (output += chunk));
  demo.stderr.on('data', (chunk) => (output += chunk));

  const nextStep = page.getByRole('region', { name: 'Next step' });
  const takeStep = (name: string | RegExp) =>
    nextStep.getByRole('button', { name, exact: true }).click();
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();

  try {
    await expect.poll(() => output, { timeout: 120_000 }).toMatch(/#key=\S+\n/);
    await page.goto(/http\S+/.exec(output)![0]);
    await page
      .getByRole('main')
      .getByRole('link', { name: /charged twice/ })
      .click();

    await takeStep('Go');
    await expect(page.getByRole('article', { name: /^K2/ })).toContainText('Not found', {
      timeout: 60_000,
    });
    await press('Go with scripted-lead');
    await press('Go with scripted-sceptic');
    await press('Confirm');

    await takeStep('Generate final proposal');
    await takeStep('Read the brief');
    await press('Approve and send');
    await takeStep('Read the diff');
    await page.getByRole('dialog').getByRole('button', { name: 'Accept', exact: true }).click();
    await expect(nextStep).toContainText('You have accepted the work');

    const root = /running for (.+) \(/.exec(output)![1];
    expect(readFileSync(path.join(root, 'src/payments.js'), 'utf8')).toContain("return 'pending'");
  } finally {
    await page.close();
    demo.kill('SIGINT');
    await demo;
  }

  expect((await demo).exitCode).toBe(0);
  expect(readdirSync(temporary)).toEqual([]);
  expect(readdirSync(sandbox.home)).toEqual([]);
  expect(existsSync(sandbox.project.ledgerFolder)).toBe(false);
});
