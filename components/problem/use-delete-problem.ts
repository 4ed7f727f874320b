import { useMutation } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import { navigate, problemHref } from '@/components/shell/navigation';
import { plural } from '@/components/ui/format';
import { toastUndo } from '@/components/ui/toast';
import type { Problem } from './types';

/** Deletes at once, leaves for the parent, and offers Undo. */
export function useDeleteProblem({ id: problemId, ancestors }: Problem): () => void {
  const trpc = useTRPC();
  const parent = ancestors.at(-1);

  const restore = useMutation(
    trpc.problems.restore.mutationOptions({ onSuccess: () => navigate(problemHref(problemId)) }),
  );
  const remove = useMutation(
    trpc.problems.delete.mutationOptions({
      onSuccess({ deleted }) {
        const others = deleted > 1 ? ` and ${plural(deleted - 1, 'sub-problem')}` : '';
        toastUndo(`Deleted #${problemId}${others}`, () => restore.mutate({ problemId }));
        navigate(parent ? problemHref(parent.id) : '/');
      },
    }),
  );

  return () => remove.mutate({ problemId });
}
