import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';

/** The way to a list's next page, or false at its end, so that a card then shows no footer. */
export function nextPageOf(
  list: UseInfiniteQueryResult<unknown, unknown>,
  label: string,
): ReactNode {
  if (!list.hasNextPage) return false;

  return (
    <>
      {list.isFetchNextPageError && <ErrorNotice error={list.error} className="w-full" />}
      <Button size="sm" pending={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
        {label}
      </Button>
    </>
  );
}
