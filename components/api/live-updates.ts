import { streamChanges, type LedgerNews } from './change-stream';
import type { LedgerClient } from './trpc';

/**
 * Reports news of the ledger. A browser allows six connections to one server, so the tab that holds
 * a lock opens the only stream and relays it to the others. Hidden tabs share one of their own,
 * because a browser may freeze them, and that must not leave a visible tab without news.
 */
export function watchLedger(client: LedgerClient, report: (news: LedgerNews) => void): () => void {
  const join = (): (() => void) =>
    joinTabs(document.hidden ? 'dlg:changes:hidden' : 'dlg:changes', client, report);
  let leave = join();

  function onVisibilityChange(): void {
    leave();
    leave = join();
    report('changed');
  }

  document.addEventListener('visibilitychange', onVisibilityChange);

  return () => {
    document.removeEventListener('visibilitychange', onVisibilityChange);
    leave();
  };
}

function joinTabs(
  group: string,
  client: LedgerClient,
  report: (news: LedgerNews) => void,
): () => void {
  const membership = new AbortController();
  const { signal } = membership;

  const channel = new BroadcastChannel(group);
  channel.onmessage = (event: MessageEvent<LedgerNews>) => report(event.data);

  function relay(news: LedgerNews): void {
    if (signal.aborted) return;

    report(news);
    channel.postMessage(news);
  }

  const stream = (): Promise<void> => streamChanges(client, signal, relay);

  // A browser that blocks storage also refuses locks. The tab then listens for itself.
  navigator.locks.request(group, { signal }, stream).catch(stream);

  return () => {
    membership.abort();
    channel.close();
  };
}
