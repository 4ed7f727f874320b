import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import type { Draft } from '@/components/shell/drafts/use-draft';
import { formatDay } from '@/components/ui/format';

/** Shows how the typed date is read. What is wrong with one is said on saving, not while typing. */
export function ReturnDayField({ draft }: { draft: Draft }): ReactNode {
  const typed = draft.text.trim();
  const day = useQuery(
    useTRPC().records.readDay.queryOptions(
      { typed },
      { enabled: typed !== '' && typed.length <= 100, meta: { live: false } },
    ),
  ).data?.day;

  return (
    <DraftInput
      draft={draft}
      optional
      autoComplete="off"
      hint={
        day ? `Back in the inbox on ${formatDay(day)}.` : 'Such as 1 March, Friday or in 2 weeks.'
      }
    />
  );
}
