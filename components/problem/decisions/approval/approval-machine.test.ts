import { TRPCClientError } from '@trpc/client';
import { expect, test, vi } from 'vitest';
import { createActor, waitFor } from 'xstate';
import { approvalMachine, type Preview } from './approval-machine';

const STALE = TRPCClientError.from({
  error: { code: -32600, message: 'Changed.', data: { ledger: { code: 'stale' } } },
});

const noted = (note) => ({ type: 'added', additions: { note, addenda: false } }) as const;

/** The dialog's machine, over a ledger whose brief is its own digest. */
async function opened() {
  const ledger = { brief: 'first', approved: [] as string[] };
  const services = {
    preview: async ({ note }: { note: string }) =>
      ({ brief: ledger.brief + note, digest: ledger.brief + note }) as Preview,
    async approve({ note, digest }: { note: string; digest: string }) {
      if (digest !== ledger.brief + note) throw STALE;
      ledger.approved.push(digest);
    },
  };

  const actor = createActor(approvalMachine, {
    input: { services, additions: { note: '', addenda: false } },
  }).start();
  const approve = (sending?) => actor.send({ type: 'approve', nothingToBuild: false, sending });
  const settled = async () => (await waitFor(actor, (state) => !state.hasTag('busy'))).value;

  await settled();
  return { ledger, actor, approve, settled };
}

test('a note cannot be approved until the brief shows it', async () => {
  const { ledger, actor, approve, settled } = await opened();

  actor.send(noted(' and a note'));
  approve();
  expect(await settled()).toBe('ready');
  expect(ledger.approved).toEqual([]);

  approve();
  expect(await settled()).toBe('done');
  expect(ledger.approved).toEqual(['first and a note']);
});

test.each([
  { type: 'ledgerChanged' },
  noted('!'),
  { type: 'approve', nothingToBuild: false },
] as const)('a change that comes to light on $type must be read first', async (event) => {
  const { ledger, actor, approve, settled } = await opened();

  ledger.brief = 'second';
  actor.send(event);
  expect(await settled()).toBe('changed');

  actor.send(noted('?'));
  expect(await settled()).toBe('changed');
  approve();
  expect(ledger.approved).toEqual([]);

  actor.send({ type: 'changeRead' });
  approve();
  expect(await settled()).toBe('done');
  expect(ledger.approved).toEqual(['second?']);
});

test('another alternative is read afresh, and cannot be approved before it is shown', async () => {
  const { ledger, actor, approve, settled } = await opened();

  ledger.brief = 'second';
  actor.send({ type: 'picked' });
  approve();
  expect(await settled()).toBe('ready');
  expect(ledger.approved).toEqual([]);
});

test('nothing is sent when the approval is refused', async () => {
  const { ledger, approve, settled } = await opened();
  const dispatch = vi.fn();

  ledger.brief = 'second';
  approve({ way: 'send', dispatch });
  expect(await settled()).toBe('changed');
  expect(dispatch).not.toHaveBeenCalled();
});

test('a refused sending leaves the approval, and the same digest can be sent again', async () => {
  const { ledger, actor, approve, settled } = await opened();
  const dispatch = vi.fn().mockRejectedValueOnce(new Error('Busy.'));

  approve({ way: 'send', dispatch });
  expect(await settled()).toBe('notSent');

  actor.send(noted('too late'));
  actor.send({ type: 'send', sending: { way: 'send', dispatch } });
  expect(await settled()).toBe('done');
  expect(ledger.approved).toEqual(['first']);
  expect(dispatch.mock.calls).toEqual([['first'], ['first']]);
});

test('a refusal as stale is shown, unless the change behind it is', async () => {
  const { ledger, actor, approve, settled } = await opened();
  const { services } = actor.getSnapshot().context;
  vi.spyOn(services, 'approve').mockRejectedValueOnce(STALE);

  approve();
  expect(await settled()).toBe('ready');
  expect(actor.getSnapshot().context.error).toBe(STALE);

  ledger.brief = 'second';
  approve();
  expect(await settled()).toBe('changed');
  expect(actor.getSnapshot().context.error).toBeNull();
});
