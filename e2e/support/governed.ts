import { fencedJson, sampleAnalysis, samplePoint } from '@/server/testing/samples';
import type { Sandbox } from './sandbox';
import type { TestServer } from './server';

export const RULING = 'A slot is never force-released.';

export const POOL_SOURCE = `import { Queue } from './queue.js';

export class Pool {
  waiting = new Queue();

  acquire(owner) {
    return this.waiting.enqueue(owner);
  }
}
`;

/** #1, which quotes line 7 of `src/pool.js`, with a ruling, an objection and a rejected option. */
export async function governedPool(sandbox: Sandbox, person: TestServer['person']) {
  sandbox.commit({ 'src/pool.js': POOL_SOURCE });
  const { problemId } = await person.problems.create.mutate({ title: 'A held slot blocks others' });
  const analysis = sampleAnalysis({
    solution: {
      title: 'Warn about a held slot',
      description: 'Log its owner every 30 seconds.',
      evidence: [{ quote: 'return this.waiting.enqueue(owner);', source: 'src/pool.js:7' }],
    },
    alternatives: [{ title: 'Release it after 30 s', description: 'Its owner may still write.' }],
    points: [samplePoint('K1', 'Timeouts', 'Only warn.')],
  });
  await person.primary.pasteAnswer.mutate({
    problemId,
    stage: 'analyse',
    text: fencedJson(analysis),
  });
  const body = '[K1] DISAGREE: one hung task stops the whole pool.';
  await person.reviews.addReply.mutate({ problemId, reviewer: 'ada', body });
  await person.board.rule.mutate({ problemId, key: 'K1', call: { side: 'own', text: RULING } });

  const analysisId = (await person.problems.get.query({ problemId })).analysis.id;
  await person.decisions.acceptAnalysis.mutate({ problemId, analysisId, rationale: 'It is safe.' });
  const { digest } = await person.decisions.previewApproval.query({ problemId });
  await person.decisions.approve.mutate({ problemId, digest });
}
