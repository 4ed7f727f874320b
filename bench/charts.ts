import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { fencedJson, SAMPLE_PROBLEM, sampleAnalysis, samplePoint } from '@/server/testing/samples';
import { median, report } from './report';

const ROUNDS = 30;
const REVIEWERS = ['first', 'second', 'third'];
const KEYS = Array.from({ length: 20 }, (_, index) => `K${index + 1}`);

const sandbox = new Sandbox();
const server = new TestServer(sandbox);

async function debateOneRound(problemId: number, round: number): Promise<void> {
  const points = KEYS.map((key) => samplePoint(key, `Topic ${key}`, `Position ${round}`));
  const text = fencedJson(sampleAnalysis({ points }));
  await server.person.primary.copyPrompt.mutate({ problemId, stage: 'analyse' });
  await server.person.primary.pasteAnswer.mutate({ problemId, stage: 'analyse', text });

  const verdicts = KEYS.map(
    (key, index) => `[${key}] ${index % 4 ? 'AGREE' : 'DISAGREE'}: ${round}`,
  );
  for (const reviewer of REVIEWERS) {
    await server.person.reviews.copyHandoff.mutate({ problemId, reviewer });
    await server.person.reviews.addReply.mutate({ problemId, reviewer, body: verdicts.join('\n') });
  }
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

try {
  await sandbox.dlg('init');
  await sandbox.dlg('config', 'set-secondaries', '--yes', ...REVIEWERS);
  await server.start();

  const { problemId } = await server.person.problems.create.mutate(SAMPLE_PROBLEM);
  for (let round = 1; round <= ROUNDS; round += 1) await debateOneRound(problemId, round);

  const opening = await time(() => server.person.charts.timeline.query({ problemId }));
  const steps = await server.person.charts.timeline.query({ problemId });
  report(`timeline of ${ROUNDS} rounds (${steps.length} events)`, opening, 'ms', 1000);

  const times = [];
  for (const { eventId } of steps.slice(-20)) {
    times.push(
      await time(() => server.person.charts.inspect.query({ problemId, chart: 'round', eventId })),
    );
  }
  report('one step along it', median(times), 'ms', 100);
} finally {
  await server.stop();
  sandbox.remove();
}
