import { useMutation, useQuery } from '@tanstack/react-query';
import { Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueryError } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import type { ProblemSummary } from '@/components/problem/types';
import { latestFirst } from '@/components/shell/tree/search';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { toastSuccess } from '@/components/ui/toast';
import { BoundedList, useBounded } from './bounded-list';
import { ProblemRow } from './problem-row';

export function RecentlyDeleted(): ReactNode {
  const trpc = useTRPC();
  const query = useQuery(trpc.problems.list.queryOptions({ deleted: true }));
  const deleted = query.data?.toSorted(latestFirst) ?? [];
  const list = useBounded(deleted, 5);

  if (query.isLoadingError) return <QueryError query={query} />;
  if (deleted.length === 0) return null;

  return (
    <Disclosure title="Recently deleted" meta={deleted.length}>
      <BoundedList list={list}>
        {(problem) => <DeletedRow key={problem.id} problem={problem} />}
      </BoundedList>
    </Disclosure>
  );
}

function DeletedRow({ problem: { id, title, updatedAt } }: { problem: ProblemSummary }): ReactNode {
  const trpc = useTRPC();
  const restore = useMutation(
    trpc.problems.restore.mutationOptions({ onSuccess: () => toastSuccess(`Restored #${id}`) }),
  );

  return (
    <ProblemRow
      leading={<Trash2 aria-hidden className="text-faint size-3.5" />}
      problemId={id}
      title={title}
      at={updatedAt}
    >
      <Button
        size="sm"
        icon={Undo2}
        aria-label={`Restore #${id} ${title}`}
        className="sm:-my-1"
        pending={restore.isPending}
        onClick={() => restore.mutate({ problemId: id })}
      >
        Restore
      </Button>
    </ProblemRow>
  );
}
