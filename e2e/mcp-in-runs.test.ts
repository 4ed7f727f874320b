import { supervise } from '@/server/agents/supervise';
import { expect, test } from './support/product-test';
import { BUILT_CLI } from './support/sandbox';

test.for([true, false])(
  'a run has tools only if it may write (onlyReads: %s)',
  async (onlyReads, { sandbox }) => {
    // Codex starts its MCP servers with hardly any of its own environment.
    const kept = Object.entries(sandbox.env).map(([name, value]) => `${name}=${value}`);
    let answer = '';
    await supervise(['/usr/bin/env', '-i', ...kept, process.execPath, BUILT_CLI, 'mcp'], {
      workdir: sandbox.root,
      onlyReads,
      timeoutMs: 60_000,
      signal: new AbortController().signal,
      input: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
      onSpawn: async () => {},
      onStdout: (text) => (answer += text),
      onStderr: () => {},
    });

    expect(JSON.parse(answer).result.tools.length === 0).toBe(onlyReads);
  },
);
