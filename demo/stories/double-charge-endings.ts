import type { Ending } from '../story';

interface Variant {
  title: string;
  /** What the proposal says about the last timeout. */
  lastTimeout: string;
  why: string;
  /** The statement that runs after the last timeout. */
  giveUp: string;
}

function ending({ title, lastTimeout, why, giveUp }: Variant): Ending {
  const description = `## What to change

In \`src/payments.js\`:

1. Send the order id as \`idempotencyKey\` with every attempt.
2. Retry only when the error's code is \`timeout\`.
3. Wait 200 ms before the second attempt, and 400 ms before the third.

## After the last timeout

${lastTimeout}

## How to tell that it works

| The gateway | Expected |
| --- | --- |
| times out, then answers | two calls with one key, and the order is paid |
| declines | one call, and the error reaches the customer |

## Left out

Refunds for earlier double charges.`;

  return {
    final: {
      title,
      description,
      rationale: `The key removes the double charge at its source. ${why}`,
    },
    files: { 'src/payments.js': paymentsSource(giveUp), 'test/payments.test.js': TESTS },
    report:
      'Changed `src/payments.js` to send the key, retry only timeouts and pause between attempts. Added `test/payments.test.js`, which covers a timeout and a decline.',
  };
}

function paymentsSource(giveUp: string): string {
  return `import { setTimeout as pause } from 'node:timers/promises';

const MAX_ATTEMPTS = 3;
const PAUSE_MS = 200;

export async function charge(gateway, order) {
  for (let attempt = 1; ; attempt += 1) {
    try {
      await gateway.charge({ amount: order.total, card: order.card, idempotencyKey: order.id });
      return 'paid';
    } catch (error) {
      if (error.code !== 'timeout') throw error;
      if (attempt === MAX_ATTEMPTS) ${giveUp};
      await pause(PAUSE_MS * attempt);
    }
  }
}
`;
}

const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { charge } from '../src/payments.js';

const order = { id: 'order-7', total: 1299, card: 'card-1' };

function gatewayFailingOnce(code) {
  const keys = [];
  async function charge({ idempotencyKey }) {
    keys.push(idempotencyKey);
    if (keys.length === 1) throw Object.assign(new Error(code), { code });
  }
  return { keys, charge };
}

test('a timeout is retried under the same key', async () => {
  const gateway = gatewayFailingOnce('timeout');
  assert.equal(await charge(gateway, order), 'paid');
  assert.deepEqual(gateway.keys, ['order-7', 'order-7']);
});

test('a decline is not retried', async () => {
  const gateway = gatewayFailingOnce('declined');
  await assert.rejects(charge(gateway, order), { code: 'declined' });
  assert.equal(gateway.keys.length, 1);
});
`;

export const failing = ending({
  title: 'Charge once per order, and fail after three timeouts',
  lastTimeout: 'Let the error through. The customer can pay again safely, under the same key.',
  why: 'You chose a failed checkout over a new order state.',
  giveUp: 'throw error',
});

export const markingPending = ending({
  title: 'Charge once per order, and keep it pending after three timeouts',
  lastTimeout:
    "Return `'pending'` instead of failing, so that the order can be settled against the morning report.",
  why: 'You chose a pending order, so that nobody pays for an order that failed.',
  giveUp: "return 'pending'",
});

export const undecided = ending({
  title: 'Charge once per order, and retry only timeouts',
  lastTimeout:
    'Your own decision on K3 applies if you made one: it is in the brief, though a script cannot read it. Otherwise this is **unresolved**, between failing the checkout and keeping the order pending, and it fails as it does today.',
  why: 'It takes neither side on the last timeout.',
  giveUp: 'throw error',
});
