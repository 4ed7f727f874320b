import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { BUILT_CLI } from '../support/sandbox';
import { isolatedEnvironment, REAL_CLIS, type RealCli } from './environment';
import type { Action } from './stand-in/script';
import { startStandIn } from './stand-in/server';

const TITLE = 'Which cache should the shop use?';
const SERVER = ['node', BUILT_CLI, 'mcp'];

/** How a user adds the server to each CLI, and then lets it use the tools without asking. */
const RECIPES: Record<RealCli, { add: string[]; run: string[] }> = {
  claude: {
    add: ['mcp', 'add', 'dlg', '--', ...SERVER],
    run: ['-p', '--allowedTools', 'mcp__dlg'],
  },
  codex: {
    add: ['mcp', 'add', 'dlg', '--', ...SERVER],
    run: ['exec', '--skip-git-repo-check', '-c', 'mcp_servers.dlg.required=true', '-'],
  },
  gemini: {
    add: ['mcp', 'add', '--scope', 'user', '--trust', 'dlg', ...SERVER],
    run: [],
  },
};

test.each(REAL_CLIS)('%s writes to the ledger and reads it back by MCP', async (cli) => {
  const actions: Action[] = [
    { do: 'mcp', tool: 'dlg_create_problem', args: { title: TITLE } },
    { do: 'mcp', tool: 'dlg_status', args: { problem_id: 1 } },
  ];
  const standIn = await startStandIn([{ actions, answer: 'Recorded.' }]);
  onTestFinished(() => standIn.close());

  const env = {
    ...isolatedEnvironment(cli, tempFolder(), standIn.url),
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  };
  const run = execa({ cwd: tempFolder(), env, extendEnv: false, input: '', timeout: 200_000 });

  await run('node', [BUILT_CLI, 'init']);
  await run(cli, RECIPES[cli].add);
  const { stdout } = await run(cli, RECIPES[cli].run, { input: 'Record the open question.' });

  expect(stdout).toContain('Recorded.');
  expect(standIn.requests.at(-1).body).toContain('unanswered_questions');

  const { stdout: exported } = await run('node', [BUILT_CLI, 'export']);
  const created = exported.split('\n').find((line) => line.includes(TITLE));
  expect(created).toContain('"channel":"mcp"');
});
