import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { builtDecision } from '@/server/testing/governed';
import { approvedProblem, sendAround } from '@/server/testing/sending';
import { answerOnCode } from './answer';

test('an implementer is told what governs a file in its private copy', async () => {
  const bench = await builtDecision();
  const problemId = await approvedProblem(bench.person, 'Say more');
  vi.stubEnv('DLG_CONFIG', bench.project.globalConfigFile);
  onTestFinished(() => void vi.unstubAllEnvs());

  await sendAround({ ...bench, problemId }, { answer: 'Done.' }, async (cwd) => {
    const answer = await answerOnCode('claude', {
      session_id: 'implementer',
      cwd,
      hook_event_name: 'PostToolUse',
      tool_input: { file_path: path.join(cwd, 'src/pool.js') },
    });
    expect(cwd).not.toBe(bench.project.root);
    expect(JSON.stringify(answer)).toContain('Never force-release a slot');
  });
});
