import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useTRPC } from '@/components/api/trpc';
import { problemHref } from '@/components/shell/navigation';
import { plural } from '@/components/ui/format';
import { toastUndo } from '@/components/ui/toast';
import type { Problem } from './types';

/** Deletes at once, leaves for the parent, and offers Undo. */
export function useDeleteProblem({ id: problemId, ancestors }: Problem): () => void {
  const router = useRouter();
  const trpc = useTRPC();
  const parent = ancestors.at(-1);

  const restore = useMutation(
    trpc.problems.restore.mutationOptions({ onSuccess: () => router.push(problemHref(problemId)) }),
  );
  const remove = useMutation(
    trpc.problems.delete.mutationOptions({
      onSuccess({ deleted }) {
        const others = deleted > 1 ? ` and ${plural(deleted - 1, 'sub-problem')}` : '';
        toastUndo(`Deleted #${problemId}${others}`, () => restore.mutate({ problemId }));
        router.push(parent ? problemHref(parent.id) : '/');
      },
    }),
  );

  return () => remove.mutate({ problemId });
}
