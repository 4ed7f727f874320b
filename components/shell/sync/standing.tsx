import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { problemHref } from '@/components/shell/navigation';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';
import { InlineCode } from '@/components/ui/inline-code';
import { RelativeTime } from '@/components/ui/relative-time';
import type { SyncStatus } from './types';

interface StandingProps {
  status: SyncStatus;
  onLeave: () => void;
}

/** What is unpushed, as of the last contact with the remote. */
export function Standing({ status, onLeave }: StandingProps): ReactNode {
  const { isShared, unpushed, lastExchangeAt, toDo } = status;
  const { data } = useQuery(useTRPC().sync.unpushed.queryOptions());

  return (
    <>
      <div className="text-sm">
        <p className="font-medium">
          {!isShared && 'This ledger has not been pushed'}
          {isShared &&
            (unpushed ? `${plural(unpushed, 'event')} unpushed` : 'Everything is pushed')}
        </p>
        <p className="text-muted">
          {data?.subjects && `${isShared ? 'In' : 'It has'} ${data.subjects}. `}
          {!isShared && 'Before the first push, you are told what will be shared.'}
          {isShared && lastExchangeAt && (
            <>
              Last contact with the remote: <RelativeTime at={lastExchangeAt} />.
            </>
          )}
        </p>
      </div>

      {isShared && data && data.problems.length > 0 && (
        <ul aria-label="Unpushed problems" className="divide-y rounded-lg border text-sm">
          {data.problems.map(({ id, title, events }) => (
            <li key={id} className="flex items-baseline gap-2 px-3 py-2">
              <span className="text-faint">#{id}</span>
              <Link href={problemHref(id)} onClick={onLeave} className="truncate hover:underline">
                <InlineCode text={title} />
              </Link>
              <span className="text-faint ml-auto shrink-0 text-xs">{plural(events, 'event')}</span>
            </li>
          ))}
        </ul>
      )}

      {toDo.map((warning) => (
        <Callout key={warning} tone="warning" fix={warning} />
      ))}
    </>
  );
}
