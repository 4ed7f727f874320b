import { streamChanges, type LedgerNews } from './change-stream';
import type { LedgerClient } from './trpc';

const SHARED_NAME = 'dlg:changes';

/**
 * Reports news of the ledger while this tab is visible. A browser allows six connections to one
 * server, so the visible tab that holds a lock opens the only stream and relays it to the others.
 */
export function watchLedger(client: LedgerClient, report: (news: LedgerNews) => void): () => void {
  let leave = document.hidden ? undefined : joinVisibleTabs(client, report);

  function onVisibilityChange(): void {
    leave?.();
    leave = undefined;
    if (document.hidden) return;

    leave = joinVisibleTabs(client, report);
    report('changed');
  }

  document.addEventListener('visibilitychange', onVisibilityChange);

  return () => {
    document.removeEventListener('visibilitychange', onVisibilityChange);
    leave?.();
  };
}

function joinVisibleTabs(client: LedgerClient, report: (news: LedgerNews) => void): () => void {
  const membership = new AbortController();
  const { signal } = membership;

  const channel = new BroadcastChannel(SHARED_NAME);
  channel.onmessage = (event: MessageEvent<LedgerNews>) => report(event.data);

  function relay(news: LedgerNews): void {
    if (signal.aborted) return;

    report(news);
    channel.postMessage(news);
  }

  const stream = (): Promise<void> => streamChanges(client, signal, relay);

  // A browser that blocks storage also refuses locks. The tab then listens for itself.
  navigator.locks.request(SHARED_NAME, { signal }, stream).catch(stream);

  return () => {
    membership.abort();
    channel.close();
  };
}
