// A small project and a debate about it. Playwright tests use these too, so no vitest here.

export const WORKER_SOURCE = `export async function processOrder(order) {
  await mailer.send(order);
  await markDone(order.id);
}
`;

export const SAMPLE_FILES = { 'src/worker.js': WORKER_SOURCE };

export const SAMPLE_PROBLEM = {
  title: 'Order emails go out twice after a restart',
  context: 'Customers get a second confirmation when the worker restarts mid-batch.',
};

/** Words by which a scripted agent can tell the prompts apart. */
export const PROMPT_MARKS = {
  analyse: 'recommend one solution',
  propose: 'each answer the problem below alone',
  nextRound: 'This is a further round',
  finalise: 'Write the final proposal',
  review: 'You are an independent reviewer',
  implement: 'has approved the decision below',
};

export function samplePoint(key: string, topic: string, primary: string, status = 'open'): object {
  return { key, topic, primary, status };
}

export const SAMPLE_POINTS = [
  samplePoint('K1', 'Deduplication', 'Write an outbox row with a unique order id.'),
  samplePoint('K2', 'Poll interval', 'Poll the outbox every 5 seconds.'),
];

/** An analysis as the primary writes it. */
export function sampleAnalysis(changes: object = {}): object {
  return {
    summary: 'The worker sends before it records success, so a restart repeats the send.',
    changes: [],
    questions: [],
    subproblems: [],
    solution: {
      title: 'Send order emails through an outbox',
      description: 'Write a row with the order, and let one poller send it.',
      evidence: [{ quote: 'await mailer.send(order);', source: 'src/worker.js:2' }],
    },
    alternatives: [{ title: 'Lock in Redis', description: 'A lost lock repeats the send.' }],
    open_points: [],
    points: SAMPLE_POINTS,
    ...changes,
  };
}

export const SAMPLE_FINAL = {
  title: 'Use an outbox, polled every second',
  description: '## Approach\n\nInsert an `outbox` row in the order transaction.',
  rationale: 'It survives a restart without a new service.',
};

export const SAMPLE_PLAN = `# Send each email once

Customers get two confirmations.

## Mark the order first

Call markDone before mailer.send.

## Retry failures

Retry a failed send three times.
`;

export const PLAN_OBJECTIONS = `[K1] DISAGREE (blocker): a crash between the two calls loses the email.
EVIDENCE: src/worker.js:2 \`await mailer.send(order);\`
[K2] AGREE: three is enough.
NEW (minor): nothing alerts on an order that was never mailed.
`;

export const REVISED_PLAN = SAMPLE_PLAN.replace(
  'Call markDone before mailer.send.',
  'Write an outbox row with the order, and alert on an old one.',
);

export const PLAN_AGREEMENT = '[K1] AGREE: the outbox covers it.\n[N1] AGREE: it alerts now.\n';

export function fencedJson(value: object): string {
  return `Here is my answer.\n\n\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\n`;
}
