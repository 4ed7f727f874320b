import { cite, evidenceLine } from '../shop';
import { PRAGMATIST, PRIMARY, SCEPTIC, type Story } from '../story';
import { failing, markingPending, undecided } from './double-charge-endings';

const POSITION =
  'Fail the checkout and let the customer try again. The key makes that safe, and the order needs no new state.';
const REMEDY = 'Keep the order as pending, and settle it against the morning report.';
const OBJECTION = `The card may have been charged, and a customer who gives up has then paid for nothing. ${REMEDY}`;
const OBJECTION_AGAIN = `A refund the next day still takes money for a failed order. ${REMEDY}`;
const CONCESSION = 'I quoted a line that is not in the file. Declines are retried today.';

const solution = {
  title: 'Send an idempotency key, and retry only timeouts',
  description:
    'Pass the order id as `idempotencyKey` on every attempt, so that the gateway charges an order at most once. Let a decline through at once.',
  evidence: [
    cite('src/payments.js', 'await gateway.charge({ amount: order.total, card: order.card });'),
  ],
};

const key = {
  key: 'K1',
  topic: 'Idempotency key',
  primary: 'Send the order id as the idempotency key with every attempt.',
  status: 'open',
  evidence: [cite('docs/gateway.md', 'charge at most once in 24 hours')],
};
const retries = {
  key: 'K2',
  topic: 'What to retry',
  primary: 'Retry timeouts only. Today the loop retries declines too.',
  status: 'open',
  evidence: [cite('src/payments.js', 'if (attempt === MAX_ATTEMPTS) throw error;')],
};
const lastTimeout = {
  key: 'K3',
  topic: 'After the last timeout',
  primary: POSITION,
  status: 'open',
};
const pause = {
  key: 'N1',
  topic: 'Pause between attempts',
  primary: 'Wait 200 ms before the second attempt and 400 ms before the third.',
  status: 'agreed',
};

const firstAnalysis = {
  summary:
    'When the gateway times out, `charge` calls it again. The first call may have gone through, and nothing tells the gateway that both are the same payment, so the customer can pay up to three times.',
  solution,
  alternatives: [
    {
      title: 'Stop retrying',
      description: 'The customer presses Pay again instead, and is still charged twice.',
    },
    {
      title: 'Refund duplicates each morning',
      description: 'It repairs the damage a day late, after the customer has seen it.',
    },
  ],
  points: [key, retries, lastTimeout],
};

const adviceOnLastTimeout = {
  point: 'K3',
  reviewer: SCEPTIC,
  recommendation: 'reject',
  reason:
    'It takes three timeouts in a row, and the morning report shows the charge to refund. A pending state needs someone to settle it every day. Whether that is worth it is your call.',
};

const blocking = cite('docs/gateway.md', 'After three declines in a minute, the card is blocked');
const laterPoints = [
  key,
  { ...retries, evidence: [...retries.evidence, blocking] },
  { ...lastTimeout, status: 'disputed' },
  pause,
];

export const doubleCharge = {
  problem: {
    title: 'Customers are charged twice when the gateway is slow',
    context:
      'Support refunded eleven double charges last week, all from minutes when the payment gateway was slow.\n\n**Start here**, and press **Go**. The agents in this demo are scripts, so no model is called. Everything else is real: quotes are checked against the files, and sending changes them.',
  },
  solutionTitle: solution.title,
  proposals: {
    [PRIMARY]: solution,
    [SCEPTIC]: {
      title: 'Treat a timeout as unknown, and reconcile',
      description:
        'After a timeout nobody knows whether the card was charged. Record that, and let the morning report decide, instead of guessing either way.',
      evidence: [cite('docs/gateway.md', 'A call that times out may still have charged the card.')],
    },
    [PRAGMATIST]: {
      title: 'Try once, and show the error',
      description:
        'Set `MAX_ATTEMPTS` to 1. It is a one-line change, and the loop can then never charge twice.',
      evidence: [cite('src/payments.js', 'if (attempt === MAX_ATTEMPTS) throw error;')],
    },
  },
  firstAnalysis,

  laterAnalyses: [
    {
      after: REMEDY,
      analysis: {
        ...firstAnalysis,
        changes: [
          'Added N1: retrying at once only adds load to a gateway that is already slow.',
          'Kept K2. The line quoted against it is not in the file, and three declines block a card.',
        ],
        points: laterPoints,
        objections: [
          {
            point: 'K2',
            reviewer: PRAGMATIST,
            recommendation: 'reject',
            reason: 'It rests on a line that is not in the file. The loop catches every error.',
          },
          adviceOnLastTimeout,
        ],
      },
    },
    {
      after: CONCESSION,
      analysis: {
        ...firstAnalysis,
        changes: ['No position changed. K3 is a trade-off that another round will not settle.'],
        points: laterPoints,
        objections: [adviceOnLastTimeout],
      },
    },
  ],

  replies: {
    [SCEPTIC]: {
      first: `SUMMARY: The key is the right fix, but the plan gives up at the worst moment.
[K1] AGREE: A decline is not remembered under its key, so the customer can still try another card.
[K2] AGREE: Asking again will not change a decline.
[K3] DISAGREE: ${OBJECTION}
${evidenceLine('docs/gateway.md', 'A call that times out may still have charged the card.')}
NEW: The attempts follow each other with no pause, which adds load to a slow gateway.`,
      later: `[K3] DISAGREE: ${OBJECTION_AGAIN}
[N1] AGREE: That is enough, and adds little to a checkout.`,
    },
    [PRAGMATIST]: {
      first: `SUMMARY: A small change in one file. Part of it looks unnecessary.
[K1] AGREE: One more field, and the gateway does the rest.
[K2] DISAGREE: Declines are already let through, so leave the catch block alone.
EVIDENCE: src/payments.js:9 \`if (error.code === 'declined') throw error;\`
[K3] AGREE: A new order state is a lot to carry for so rare a case.`,
      later: `[K2] AGREE: ${CONCESSION}
[K3] AGREE: Still too rare to earn a state of its own.
[N1] AGREE: Cheap and harmless.`,
    },
  },

  dispute: {
    key: 'K3',
    position: POSITION,
    objections: [OBJECTION, OBJECTION_AGAIN],
    withPrimary: failing,
    withReviewer: markingPending,
  },
  ending: undecided,
} satisfies Story;
