import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { describeFailure } from '@/components/ui/failure';
import type { Settled } from './settled';

/** After any other failure an undo is kept, to be tried again. */
const FINAL_REFUSALS = ['stale', 'refused', 'not_found'];

type Done = Settled & { cardId: string };

export interface UndoStack {
  last: Done | undefined;
  isUndoing: boolean;
  push: (done: Done) => void;
  undoLast: (onUndone: (cardId: string) => void) => void;
}

/** The choices made on cards. Hold it above the tabs, since each mounts a queue of its own. */
export function useUndoStack(): UndoStack {
  const [done, setDone] = useState<Done[]>([]);
  const undo = useMutation({ mutationFn: async (settled: Settled) => settled.undo?.() });
  const last = done.at(-1);

  return {
    last,
    isUndoing: undo.isPending,
    push(settled) {
      if (settled.undo) setDone((all) => [...all, settled]);
    },
    undoLast(onUndone) {
      if (!last || undo.isPending) return;
      undo.mutate(last, {
        onSuccess: () => onUndone(last.cardId),
        onSettled(_, error) {
          const mayYetWork = error && !FINAL_REFUSALS.includes(describeFailure(error).code ?? '');
          if (!mayYetWork) setDone((all) => all.filter((each) => each !== last));
        },
      });
    },
  };
}
