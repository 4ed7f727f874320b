import { PROMPT_MARKS, SAMPLE_FINAL, SAMPLE_POINTS, sampleAnalysis, samplePoint } from './samples';
import type { ScriptRule } from './scripted-agent';

// The sample problem with one question, and a point that each of two reviewers disputes.

export const QUESTION = { question: 'How many orders a minute?', assumption: 'Under 100.' };

export const OBJECTIONS = {
  ada: 'a unique id does not stop the second send when the crash comes after the mail has left.',
  bob: 'five seconds is too slow for somebody who is waiting at the checkout.',
};

function proposing(title: string, quote: string): ScriptRule {
  const evidence = [{ quote, source: 'src/worker.js:2' }];
  return {
    when: PROMPT_MARKS.propose,
    answer: { title, description: `${title}, in detail.`, evidence },
  };
}

export const HARD_PRIMARY: ScriptRule[] = [
  proposing('Use an outbox table', 'await mailer.send(order);'),
  {
    when: PROMPT_MARKS.implement,
    writeFiles: { 'src/outbox.js': 'export {};\n' },
    answer: 'Added the outbox.',
  },
  { when: PROMPT_MARKS.finalise, answer: SAMPLE_FINAL },
  {
    when: PROMPT_MARKS.nextRound,
    answer: sampleAnalysis({
      questions: [QUESTION],
      points: [SAMPLE_POINTS[0], samplePoint('K2', 'Poll interval', 'Poll every 2 seconds.')],
      objections: [
        {
          point: 'K1',
          reviewer: 'Reviewer A',
          recommendation: 'reject',
          reason: 'The mailer takes a key.',
        },
        {
          point: 'K2',
          reviewer: 'Reviewer B',
          recommendation: 'accept',
          reason: 'Polling is cheap.',
        },
      ],
    }),
  },
  { answer: sampleAnalysis({ questions: [QUESTION] }) },
];

export const HARD_REVIEWERS: Record<'ada' | 'bob', ScriptRule[]> = {
  ada: [
    proposing('Give the mailer an idempotency key', 'await mailer.send(order);'),
    {
      answer: `[K1] DISAGREE (major): ${OBJECTIONS.ada}\nEVIDENCE: src/worker.js:2 \`await mailer.send(order);\`\n[K2] AGREE`,
    },
  ],
  bob: [
    proposing('Hold a lock while sending', 'lock.acquire(order);'),
    { answer: `[K1] AGREE\n[K2] DISAGREE (blocker): ${OBJECTIONS.bob}` },
  ],
};
