import type { LedgerClient } from './trpc';

/** `changed` also comes on connecting, since anything may have been written in between. */
export type LedgerNews = 'changed' | 'unreachable';

const RECONNECT_MS = 1000;

/**
 * Listens to the server until the signal aborts. It reconnects by itself, because an EventSource
 * waits several seconds between attempts and gives up for good after an error response.
 */
export async function streamChanges(
  client: LedgerClient,
  signal: AbortSignal,
  report: (news: LedgerNews) => void,
): Promise<void> {
  while (!signal.aborted) {
    await listenUntilBroken(client, signal, () => report('changed'));
    if (signal.aborted) return;

    report('unreachable');
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

async function listenUntilBroken(
  client: LedgerClient,
  signal: AbortSignal,
  onData: () => void,
): Promise<void> {
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => (end = () => resolve()));

  const subscription = client.ledger.changes.subscribe(undefined, {
    onData,
    onError: end,
    onComplete: end,
    onConnectionStateChange({ error }) {
      if (error) end();
    },
  });

  signal.addEventListener('abort', end);
  await ended;
  signal.removeEventListener('abort', end);
  subscription.unsubscribe();
}
