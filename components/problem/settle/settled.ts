import { useMutation } from '@tanstack/react-query';
import { toastSuccess, toastUndo } from '@/components/ui/toast';

/** What a choice did, and the way back. */
export interface Settled {
  message: string;
  /** The id of the card that has taken this one's place. */
  leadsTo?: string | null;
  undo?: () => Promise<unknown>;
}

export type OnSettled = (settled: Settled) => void;

/** Outside the queue, which has a line of its own for this. */
export function useToastSettled(): OnSettled {
  const { mutate } = useMutation({ mutationFn: (undo: () => Promise<unknown>) => undo() });
  return ({ message, undo }) =>
    undo ? toastUndo(message, () => mutate(undo)) : toastSuccess(message);
}
