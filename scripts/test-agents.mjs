import { installAgentClis } from './install-agent-clis.mjs';
import { installDependencies } from './steps/dependencies.mjs';
import { run, tool } from './support/run.mjs';
import { runScript } from './support/script.mjs';

runScript(async () => {
  await installDependencies();
  await installAgentClis();

  const config = ['--config', 'e2e/agents/vitest.config.ts'];
  run([...tool('vitest'), 'run', ...config, ...process.argv.slice(2)], {
    name: 'Testing with the real agent CLIs',
  });
});
