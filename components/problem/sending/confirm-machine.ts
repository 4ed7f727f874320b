import { assertEvent, assign, fromPromise, setup } from 'xstate';

interface Context {
  load: () => Promise<unknown>;
  preview: unknown;
  loadError: unknown;
  /** Why the last attempt did not go through. */
  refusal: unknown;
  /** The name of the action that is under way. */
  action: string | null;
}

type ConfirmEvent =
  { type: 'reload' } | { type: 'confirm'; name: string; act: () => Promise<unknown> };

/**
 * Show exactly what will happen, then do it. A preview never changes under the reader's eyes: it is
 * loaded again only after a refusal, which stays on show beside the new one.
 */
export const confirmMachine = setup({
  types: {
    input: {} as Pick<Context, 'load'>,
    context: {} as Context,
    events: {} as ConfirmEvent,
  },
  actors: {
    call: fromPromise(({ input }: { input: () => Promise<unknown> }) => input()),
  },
}).createMachine({
  id: 'confirm',
  context: ({ input }) => ({
    load: input.load,
    preview: null,
    loadError: null,
    refusal: null,
    action: null,
  }),
  initial: 'loading',
  states: {
    loading: {
      invoke: {
        src: 'call',
        input: ({ context }) => context.load,
        onDone: {
          target: 'reviewing',
          actions: assign({ preview: ({ event }) => event.output, loadError: null }),
        },
        onError: {
          target: 'unavailable',
          actions: assign({ preview: null, loadError: ({ event }) => event.error }),
        },
      },
    },
    unavailable: { on: { reload: 'loading' } },
    reviewing: {
      on: {
        confirm: {
          target: 'acting',
          actions: assign({ refusal: null, action: ({ event }) => event.name }),
        },
      },
    },
    acting: {
      exit: assign({ action: null }),
      invoke: {
        src: 'call',
        input: ({ event }) => {
          assertEvent(event, 'confirm');
          return event.act;
        },
        onDone: 'done',
        onError: { target: 'loading', actions: assign({ refusal: ({ event }) => event.error }) },
      },
    },
    done: { type: 'final' },
  },
});
