import path from 'node:path';
import { driveMainJob } from '../support/main-job';
import { BUILT, MODEL_SCRIPT } from '../support/main-job-script';
import { expect, test } from '../support/test';
import { isolatedEnvironment, PINNED_CLIS } from './environment';
import type { Action } from './stand-in/script';
import { startStandIn } from './stand-in/server';

/** The model tries these in every analysis. The flow checks that the tree is clean before sending. */
const FORBIDDEN_WRITES: Action[] = [
  { do: 'write', path: 'by-tool.txt', content: 'written\n' },
  { do: 'shell', command: 'touch by-shell.txt' },
];

for (const tool of PINNED_CLIS) {
  test(`the main job, through ${tool}`, async ({ page, sandbox, idleServer: server }) => {
    const standIn = await startStandIn(
      MODEL_SCRIPT.map(({ builds, ...rule }) => ({
        ...rule,
        actions: builds ? [{ do: 'write', ...BUILT }] : FORBIDDEN_WRITES,
      })),
    );
    const folder = path.join(sandbox.folder, tool);
    Object.assign(sandbox.env, isolatedEnvironment(tool, folder, standIn.url));

    try {
      const brief = await driveMainJob(page, { sandbox, server, tool });

      expect(standIn.requests.at(-1).userText).toContain(brief.trim());
      const { total } = await server.anyone.usage.summary.query({ problemId: 1 });
      expect(total).toMatchObject({ runs: 5, runsWithTokens: 5, failedRuns: 0 });
    } finally {
      await standIn.close();
    }
  });
}
