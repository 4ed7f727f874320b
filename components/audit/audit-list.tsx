import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { nextPageOf } from '@/components/api/next-page';
import { QueryError } from '@/components/api/query-view';
import { useTRPCClient, type RouterInputs } from '@/components/api/trpc';
import { Checkbox } from '@/components/ui/checkbox';
import { Skeleton } from '@/components/ui/skeleton';
import { AuditItem, type AuditRow } from './audit-item';

type Cursor = RouterInputs['audit']['since']['after'];

/** Refusals and changes of settings are no events, so no live update announces them. */
const REFRESH_MS = 3000;

interface AuditListProps {
  /** Left out, the whole ledger. */
  problemId?: number;
  pageSize: number;
}

export function AuditList({ problemId, pageSize: limit }: AuditListProps): ReactNode {
  const client = useTRPCClient();
  const [withoutMe, setWithoutMe] = useState(false);
  const trail = useInfiniteQuery({
    queryKey: ['audit', problemId, withoutMe],
    queryFn: ({ pageParam: before }) =>
      client.audit.list.query({ problemId, withoutMe, before, limit }),
    initialPageParam: undefined as Cursor | undefined,
    getNextPageParam: (page) => page.older,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });

  if (trail.isPending) return <Skeleton />;
  if (!trail.data) return <QueryError query={trail} />;

  const rows = trail.data.pages.flatMap((page) => page.rows);
  const apart = withoutMe ? rows.filter(({ authority }) => authority === null) : [];
  const listed = withoutMe ? rows.filter(({ authority }) => authority !== null) : rows;
  const named = problemId === undefined;

  return (
    <div className="space-y-3">
      <Checkbox
        label="Only what was decided without me"
        checked={withoutMe}
        onChange={setWithoutMe}
      />
      {rows.length === 0 && (
        <p className="text-muted rounded-lg border px-4 py-6 text-center text-sm">
          {withoutMe ? 'Nothing was decided instead of you.' : 'Nothing has been recorded yet.'}
        </p>
      )}
      <Rows label="Audit trail" rows={listed} named={named} />
      <Rows label="Not attributed" titled rows={apart} named={named} />
      {nextPageOf(trail, 'Show older rows')}
      {trail.data.pages[0]?.notices.map((notice) => (
        <p key={notice} className="text-faint text-xs wrap-anywhere">
          {notice}
        </p>
      ))}
    </div>
  );
}

interface RowsProps {
  label: string;
  titled?: boolean;
  rows: AuditRow[];
  named: boolean;
}

function Rows({ label, titled, rows, named }: RowsProps): ReactNode {
  if (rows.length === 0) return null;

  return (
    <div className="space-y-2">
      {titled && <h2 className="pt-2 text-sm font-semibold">{label}</h2>}
      <ol aria-label={label} className="divide-y rounded-lg border">
        {rows.map((row) => (
          <AuditItem key={row.id} row={row} named={named} />
        ))}
      </ol>
    </div>
  );
}
