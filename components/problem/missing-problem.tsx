import { useMutation, useQuery } from '@tanstack/react-query';
import { FileQuestionMark, Undo2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Page, PageHeader } from '@/components/shell/page';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export function MissingProblem({ problemId }: { problemId: number }): ReactNode {
  const router = useRouter();
  const trpc = useTRPC();
  const { data: deleted } = useQuery(trpc.problems.isDeleted.queryOptions({ problemId }));
  const restore = useMutation(trpc.problems.restore.mutationOptions());
  if (deleted === undefined) return null;

  const actions = (
    <>
      {deleted && (
        <Button
          variant="primary"
          icon={Undo2}
          pending={restore.isPending}
          onClick={() => restore.mutate({ problemId })}
        >
          Restore problem
        </Button>
      )}
      <Button onClick={() => router.push('/')}>Go home</Button>
    </>
  );

  return (
    <Page>
      <PageHeader title={`Problem #${problemId}`} />
      <EmptyState
        icon={FileQuestionMark}
        title={deleted ? 'This problem has been deleted' : 'There is no such problem'}
        actions={actions}
      >
        {deleted
          ? 'Nothing is lost. Restoring brings back its debate, and whatever was deleted with it.'
          : 'The link may belong to another project’s ledger.'}
      </EmptyState>
    </Page>
  );
}
