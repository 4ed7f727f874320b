import { assertEvent, assign, fromPromise, setup } from 'xstate';

/** What became of a pasted answer. The ledger keeps it either way. */
interface Reading {
  ok: boolean;
  outputId: number;
}

type ChatEvent = { type: 'copied' } | { type: 'submit'; text: string } | { type: 'pasteAgain' };

interface ChatContext {
  /** An answer was already pasted, before a reload or before the dialog was closed. */
  hasDraft: boolean;
  outputId: number | null;
}

/** One turn of a primary that is a chat window. The dialog provides `read` and `finish`. */
export const chatMachine = setup({
  types: {
    context: {} as ChatContext,
    events: {} as ChatEvent,
    input: {} as Pick<ChatContext, 'hasDraft'>,
  },
  actors: { read: fromPromise<Reading, string>(() => Promise.reject(new Error('Not provided.'))) },
  actions: { finish: () => undefined },
}).createMachine({
  context: ({ input }) => ({ ...input, outputId: null }),
  initial: 'copying',
  states: {
    copying: {
      always: { guard: ({ context }) => context.hasDraft, target: 'pasting' },
      on: { copied: 'pasting', submit: 'reading' },
    },
    pasting: { on: { submit: 'reading' } },
    reading: {
      invoke: {
        src: 'read',
        input({ event }) {
          assertEvent(event, 'submit');
          return event.text;
        },
        onDone: [
          { guard: ({ event }) => event.output.ok, target: 'done' },
          {
            target: 'repairing',
            actions: assign({ outputId: ({ event }) => event.output.outputId }),
          },
        ],
        onError: 'pasting',
      },
    },
    repairing: { exit: assign({ outputId: null }), on: { pasteAgain: 'pasting' } },
    done: { type: 'final', entry: 'finish' },
  },
});
