import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorNotice } from '@/components/ui/error-notice';
import { describeFailure } from '@/components/ui/failure';
import { Skeleton } from '@/components/ui/skeleton';

interface QueryViewProps<Data> {
  query: UseQueryResult<Data, unknown>;
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}

/**
 * A query's loading, error and loaded states. What was loaded stays through a failed refresh, so a
 * stopped server does not take away the form that someone is typing in. Only deletion removes it.
 */
export function QueryView<Data>({
  query,
  loading = <Skeleton />,
  children,
}: QueryViewProps<Data>): ReactNode {
  const gone = query.isError && describeFailure(query.error).code === 'not_found';

  if (query.data !== undefined && !gone) return children(query.data);
  if (query.isError) return <QueryError query={query} />;

  return loading;
}

/** A query's failure, if it has one, with the button that asks again. */
export function QueryError({ query }: { query: UseQueryResult<unknown, unknown> }): ReactNode {
  return <ErrorNotice error={query.error} onRetry={() => void query.refetch()} />;
}
