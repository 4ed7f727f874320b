import { keyboard } from './support/hands';
import { driveMainJob } from './support/main-job';
import { scriptMainJob } from './support/main-job-script';
import { expect, test } from './support/test';

test('the main job resumes where it was after a restart at every step', async ({
  page,
  sandbox,
  idleServer: server,
}) => {
  const agent = scriptMainJob(sandbox, 'claude');
  let restarts = 0;

  async function restart() {
    await expect
      .poll(async () => (await server.anyone.settings.setup.query()).lastProblemId)
      .toBe(1);
    await page.goto('about:blank');
    await (restarts++ % 2 === 0 ? server.stop() : server.kill());
    await server.start();
    await page.goto(server.signInUrl);
  }

  const brief = await driveMainJob(page, { sandbox, server, tool: 'claude', between: restart });

  // Three analyses, the final proposal and the implementation: no restart paid for anything twice.
  expect(agent.prompts()).toHaveLength(5);
  expect(agent.prompts().at(-1)).toBe(brief);
});

test('the main job can be done by keyboard alone', async ({
  page,
  sandbox,
  idleServer: server,
}) => {
  const agent = scriptMainJob(sandbox, 'codex');
  const brief = await driveMainJob(page, { sandbox, server, tool: 'codex', hands: keyboard(page) });

  expect(agent.prompts().at(-1)).toBe(brief);
});
