import { OBJECTIONS } from '@/server/testing/hard-problem';
import { setUpHardProblem } from './support/hard-problem';
import { expect, test } from './support/test';

test('from a title to built work takes nine clicks and six runs', async ({
  page,
  sandbox,
  idleServer,
}) => {
  const agents = await setUpHardProblem(sandbox);
  await idleServer.start();
  await page.goto(idleServer.signInUrl);
  await page.evaluate(() => {
    const count = () => (sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1);
    addEventListener('pointerdown', count, true);
  });
  const dialog = page.getByRole('dialog');
  const card = page.getByRole('region', { name: 'To settle' }).getByRole('article');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();

  await press('New problem');
  await expect(dialog.getByLabel('Title')).toBeFocused();
  await page.keyboard.insertText('Order emails go out twice');
  await press('Create problem');
  await press('Go');

  await expect(page.getByRole('region', { name: 'Next step' })).toContainText(
    'Answer the questions',
  );
  await expect(card).toContainText(OBJECTIONS.bob);
  await press('Go with bob');
  await expect(card).toContainText('How many orders a minute?');
  await press('Use assumption');
  await expect(card).toContainText(OBJECTIONS.ada);
  await press('Go with claude');

  await press('Generate final proposal');
  await press('Read the brief');
  await expect(dialog.getByRole('group', { name: 'Your rulings' })).toContainText(OBJECTIONS.bob);
  await dialog.getByRole('checkbox', { name: /review/i }).press('Space');
  await press('Approve and send');

  await expect(page.getByRole('region', { name: 'Next step' })).toContainText('Accept the work');
  expect(sandbox.read('src/outbox.js')).toBe('export {};\n');
  expect(await page.evaluate(() => sessionStorage.clicks)).toBe('9');
  expect(agents.runs()).toBe(6);
});

test('proposals stand side by side, each with its author and checked quotes', async ({
  page,
  sandbox,
  idleServer,
}) => {
  const agents = await setUpHardProblem(sandbox);
  await agents.anyone('new', 'Order emails go out twice');
  await idleServer.start();
  await page.goto(idleServer.signInUrl.replace('/#', '/problems/1#'));

  await page.getByRole('button', { name: 'Other ways to go on' }).click();
  await page.getByRole('menuitem', { name: 'Begin with a proposal from everyone' }).click();
  await expect(page.getByRole('region', { name: 'Next step' })).toContainText(
    'Answer the questions',
  );

  const proposals = page.getByRole('region', { name: 'Independent proposals' });
  await proposals.getByRole('button', { name: 'Compare 3 proposals' }).click();
  await expect(proposals).toContainText(/bob.*Hold a lock while sending.*Not found/);
  const boxes = await Promise.all(
    ['claude', 'ada', 'bob'].map((name) =>
      proposals.getByRole('heading', { name, exact: true }).boundingBox(),
    ),
  );
  expect(new Set(boxes.map(({ y }) => y)).size).toBe(1);
});
