import { governedPool, POOL_SOURCE, RULING } from './support/governed';
import { expect, test } from './support/test';

test('the Memory page says why code is as it is, and a record’s paths can be changed', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/400 .*code\.govern/);
  await governedPool(sandbox, server.person);
  await page.goto(server.signInUrl);
  await page.getByRole('link', { name: 'Memory' }).click();
  await page.getByRole('searchbox', { name: 'Search the memory' }).fill('pool.js');
  await expect(page.getByRole('list', { name: 'Results' })).toContainText('quoted src/pool.js');

  await page.getByRole('tab', { name: 'By code' }).click();
  await page.getByRole('searchbox', { name: 'A file' }).fill('src/pool.js:7');
  await expect(page.getByRole('list', { name: 'Decisions' })).toContainText(RULING);
  await page.getByRole('link', { name: 'A held slot blocks others' }).last().click();

  const code = page.getByRole('region', { name: 'Code that it governs' });
  await code.getByRole('textbox').fill('../elsewhere');
  await page.keyboard.press('Enter');
  await expect(code).toContainText('outside the working directory');
  await code.getByRole('textbox').fill('db/**/*.sql');
  await page.keyboard.press('Enter');
  await code.getByRole('button', { name: 'Take out src/pool.js' }).click();
  await expect(code.getByRole('listitem')).toHaveText([/sql.*assigned/, /pool\.js.*taken out/]);
  await code.getByRole('button', { name: 'Put back src/pool.js' }).click();
  await expect(code).toContainText('quoted');
});

test('drift shows on the problem and its record, where the quote is no longer verified', async ({
  page,
  sandbox,
  server,
}) => {
  await governedPool(sandbox, server.person);
  sandbox.commit({ 'src/pool.js': POOL_SOURCE.replace(/return.*/, 'throw new Error();') });
  const notice = page.getByText('The code has moved on from this decision');
  const evidence = page.getByRole('list', { name: 'Evidence' }).first();

  await page.goto(`${server.url}/problems/1?tab=decisions#key=${server.key}`);
  await expect(notice).toBeVisible();
  await page.getByRole('button', { name: 'Revisit…' }).first().click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revisit' }).click();
  await expect(page).toHaveURL(/problems\/2/);
  await expect(notice).toBeHidden();

  await page.goto(`${server.url}/memory?record=p-1`);
  await expect(evidence).toContainText('Gone');
  await page.getByRole('button', { name: 'It still stands…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'It still stands' }).click();
  await expect(notice).toBeHidden();
  await expect(evidence).toContainText('Gone');
});
