import { expect, test } from './support/test';

test('testimony is found in Memory, superseded, and followed along its chain', async ({
  page,
  server,
}) => {
  const { commit } = server.anyone.records;
  await commit.mutate({ text: 'Keep the <b>cart</b> in a signed cookie', domain: 'shop' });
  await commit.mutate({ text: 'Rotate the logs every night', domain: 'ops' });
  await commit.mutate({ text: 'Rotate the logs every single night', domain: 'ops' });
  await page.goto(server.signInUrl);
  await page.getByRole('link', { name: 'Memory' }).click();

  const records = page.getByRole('list', { name: 'Records' }).getByRole('listitem');
  await expect(records).toHaveCount(3);
  await page.getByRole('combobox', { name: 'Domain' }).selectOption('ops');
  await expect(records).toHaveCount(2);
  await page.getByRole('tab', { name: 'Near-duplicates' }).click();
  await expect(page.getByRole('list', { name: 'Group 1' }).getByRole('listitem')).toHaveCount(2);

  await page.getByRole('link', { name: 'Memory' }).click();
  await expect(records).toHaveCount(3);
  await page.getByRole('searchbox', { name: 'Search the memory' }).fill('carts');
  const results = page.getByRole('list', { name: 'Results' });
  await expect(results.getByRole('mark')).toHaveText('cart');
  await expect(results).toContainText('Agent’s testimony');
  await results.getByRole('link', { name: 'Keep the <b>cart</b> in a signed cookie' }).click();
  await expect(page.getByText('You have not decided it')).toBeVisible();

  await page.getByRole('button', { name: 'Supersede…' }).click();
  await page.getByLabel('New decision').fill('Keep baskets in Redis');
  await page.getByRole('button', { name: 'Supersede', exact: true }).click();
  await expect(page).toHaveURL(/record=d-4$/);
  await expect(page.getByRole('region', { name: 'Chain' }).getByRole('listitem')).toContainText([
    'Superseded Agent’s testimony',
    'Your decision',
  ]);

  await page.goBack();
  await expect(page).toHaveURL(/record=d-1$/);
  await page.goBack();
  await expect(results).toContainText('Now d-4: Keep baskets in Redis');
});

test('precedents come while a problem is written, and the palette finds any text', async ({
  page,
  server,
}) => {
  await server.anyone.records.commit.mutate({
    text: 'Keep carts in Redis',
    evidence: ['Evictions'],
  });
  await page.goto(server.signInUrl);

  await page.getByRole('button', { name: 'New problem' }).first().click();
  await page.getByLabel('Title', { exact: true }).fill('Guests lose their cart');
  const related = page.getByRole('dialog').getByRole('region', { name: 'Related decisions' });
  await expect(related).toContainText('Keep carts in Redis');
  await page.getByRole('button', { name: 'Create problem' }).click();
  await expect(page).toHaveURL(/problems\/1$/);

  await server.person.primary.copyPrompt.mutate({ problemId: 1, stage: 'analyse' });
  await expect(page.getByRole('region', { name: 'Precedents' })).toContainText(
    'Keep carts in Redis',
  );

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Find a problem or a command' }).fill('evict');
  await expect(page.getByRole('option', { selected: true })).toContainText('Keep carts in Redis');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Open as a problem' }).click();
  await expect(page).toHaveURL(/problems\/2$/);
});
