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
    'Settle what waits for you',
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
    'Settle what waits for you',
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

test('a ruling made elsewhere takes away neither half-typed words nor the proposal being read', async ({
  page,
  sandbox,
  idleServer,
}) => {
  const agents = await setUpHardProblem(sandbox);
  await agents.anyone('go', 'Order emails go out twice');
  await idleServer.start();
  await page.goto(idleServer.signInUrl.replace('/#', '/problems/1#'));

  await page.getByRole('button', { name: 'Own words' }).click();
  await page.getByLabel('Your own words').fill('Half a thought');
  await agents.person('rule', '1', 'K2', 'Poll every second.');
  await expect(page.getByText('K2 was settled elsewhere. Your text is kept.')).toBeVisible();
  await expect(page.getByLabel('Ruling on K2')).toHaveValue('Half a thought');
  await page.getByRole('button', { name: 'Discard' }).click();

  await page.getByRole('button', { name: 'Use assumption' }).click();
  await agents.person('rule', '1', 'K1', 'Use a key.');
  await agents.anyone('finalise', '1');
  await page.getByRole('button', { name: 'Read the brief' }).click();
  const dialog = page.getByRole('dialog');
  const [final] = (await agents.json('show', '1')).alternatives.slice(-1);
  await expect(dialog.getByRole('heading', { name: final.title })).toBeVisible();

  await agents.person('rule', '1', 'K2', 'Poll twice a second.');
  const older = dialog.getByRole('group', { name: 'Older than your calls' });
  await expect(older).toContainText('K2');
  await expect(older).not.toContainText('K1');
  await expect(dialog.getByRole('heading', { name: final.title })).toBeVisible();
});
