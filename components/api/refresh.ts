import type { Query, QueryClient } from '@tanstack/react-query';

/**
 * Makes a function that reads every live query again, and resolves once they hold what was written
 * before it was called. Calls made during a refresh share the next one, so a burst of writes
 * neither floods the server nor keeps cancelling the reads.
 */
export function createRefresh(
  queryClient: QueryClient,
  predicate: (query: Query) => boolean = isLive,
): () => Promise<void> {
  let latest = Promise.resolve();
  let waiting = false;

  async function refetch(): Promise<void> {
    // A read under way may have begun before the write, so it has to end before the new one starts.
    await queryClient.refetchQueries(
      { predicate, fetchStatus: 'fetching' },
      { cancelRefetch: false },
    );

    waiting = false;
    await queryClient.invalidateQueries({ predicate });
  }

  return () => {
    if (!waiting) {
      waiting = true;
      latest = latest.then(refetch);
    }

    return latest;
  };
}

function isLive(query: Query): boolean {
  return query.meta?.live !== false;
}
