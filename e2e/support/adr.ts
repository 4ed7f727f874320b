import type { TestServer } from './server';

export const THEIRS = {
  'docs/adr/0007-queues.md': '# 7. Queues\n\n## Status\n\nAccepted\n\n## Decision\n\nUse one.\n',
  'docs/adr/template.md': '# Title\n\n## Status\n\n## Decision\n',
};

export async function decideOnEvidence({ person }: TestServer) {
  const { problemId } = await person.problems.create.mutate({ title: 'Emails go out twice' });
  const evidence = { quote: 'await mailer.send(order);', source: 'src/worker.js:2' };
  await person.problems.addEvidence.mutate({ problemId, ...evidence });

  const { alternativeId } = await person.alternatives.add.mutate({ problemId, title: 'Outbox' });
  await person.decisions.select.mutate({ problemId, alternativeId, rationale: 'It is durable.' });
  const { digest } = await person.decisions.previewApproval.query({ problemId });
  await person.decisions.approve.mutate({ problemId, digest });
}
