import { installAgentClis } from './install-agent-clis.mjs';
import { requireChromium } from './steps/browser.mjs';
import { buildProduct } from './steps/product.mjs';
import { run, tool } from './support/run.mjs';
import { runScript } from './support/script.mjs';

runScript(async () => {
  await buildProduct();
  await requireChromium();
  await installAgentClis();

  run([...tool('vitest'), 'run', '--config', 'e2e/agents/vitest.config.ts'], {
    name: 'Testing the adapters with the real agent CLIs',
  });
  run([...tool('@playwright/test', 'playwright'), 'test', '--config', 'e2e/agents'], {
    name: 'Running the main job through the real agent CLIs',
  });
});
