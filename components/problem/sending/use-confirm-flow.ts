import { useMachine } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import { confirmMachine } from './confirm-machine';

export interface ConfirmFlow<Preview> {
  preview: Preview | null;
  loadError: unknown;
  refusal: unknown;
  /** The name of the action that is under way. */
  action: string | null;
  /** A preview is on show, and nothing is under way. */
  ready: boolean;
  reload: () => void;
  confirm: (name: string, act: () => Promise<unknown>) => void;
}

export function useConfirmFlow<Preview>(
  load: () => Promise<Preview>,
  onDone: () => void,
): ConfirmFlow<Preview> {
  const [state, send] = useMachine(confirmMachine, { input: { load } });
  const { preview, loadError, refusal, action } = state.context;

  const done = state.matches('done');
  const finish = useEffectEvent(onDone);
  useEffect(() => {
    if (done) finish();
  }, [done]);

  return {
    preview: preview as Preview | null,
    loadError,
    refusal,
    action,
    ready: state.matches('reviewing'),
    reload: () => send({ type: 'reload' }),
    confirm: (name, act) => send({ type: 'confirm', name, act }),
  };
}
