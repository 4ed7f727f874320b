import { assertEvent, assign, fromPromise, not, setup } from 'xstate';
import type { RouterInputs, RouterOutputs } from '@/components/api/trpc';
import type { Dispatch, Way } from '@/components/problem/sending/use-sender';
import { describeFailure } from '@/components/ui/failure';

export type Preview = RouterOutputs['decisions']['previewApproval'];

export type Selecting = NonNullable<RouterInputs['decisions']['approve']['choice']>;

/** What the person makes of the brief. Without `choice`, the selection that stands is approved. */
interface Additions {
  choice?: Selecting;
  note: string;
  addenda: boolean;
}

interface Approving extends Additions {
  digest: string;
  nothingToBuild: boolean;
  supersede?: string[];
  seen: { earlierApproval: string | null };
}

export interface ApprovalServices {
  preview: (additions: Additions) => Promise<Preview>;
  approve: (approving: Approving) => Promise<unknown>;
}

interface Shown {
  additions: Additions;
  preview: Preview;
  /** The brief without the person's words, which tells a change in the ledger from their typing. */
  bare: string;
}

interface Sending {
  way: Way;
  dispatch: Dispatch;
}

interface Context {
  services: ApprovalServices;
  additions: Additions;
  shown: Shown | null;
  /** What the person has been given to read. */
  read: Shown | null;
  /** What follows the approval. */
  sending: Sending | null;
  error: unknown;
  /** A refusal as stale. It becomes the error, unless reloading shows what has changed. */
  stale: unknown;
}

interface Approve {
  type: 'approve';
  nothingToBuild: boolean;
  supersede?: string[];
  /** The decision that a choice would take the place of. */
  seen?: Selecting['seen'];
  sending?: Sending;
}

type Event =
  | { type: 'added'; additions: Additions }
  | { type: 'picked' | 'ledgerChanged' | 'changeRead' | 'retry' }
  | { type: 'send'; sending: Sending }
  | Approve;

const TYPING_PAUSE_MS = 250;

async function load({ services, additions }: Context): Promise<Shown> {
  const { choice, note, addenda } = additions;
  const preview = await services.preview(additions);
  const { brief: bare } =
    note || addenda || choice?.rationale
      ? await services.preview({
          choice: choice && { ...choice, rationale: '' },
          note: '',
          addenda: false,
        })
      : preview;
  return { additions, preview, bare };
}

function approveShown(
  { services, shown }: Context,
  { nothingToBuild, supersede, seen }: Approve,
): Promise<unknown> {
  const { choice, note = '', addenda = false } = shown?.additions ?? {};
  return services.approve({
    choice: choice && { ...choice, seen },
    note,
    addenda,
    digest: shown?.preview.digest ?? '',
    nothingToBuild,
    supersede,
    seen: { earlierApproval: earlierApprovalIn(shown) },
  });
}

export function earlierApprovalIn(shown: Shown | null): string | null {
  return shown?.preview.earlierApproval?.eventId ?? null;
}

const approval = setup({
  types: {
    context: {} as Context,
    events: {} as Event,
    input: {} as Pick<Context, 'services' | 'additions'>,
  },
  actors: {
    load: fromPromise<Shown, Context>(({ input }) => load(input)),
    approve: fromPromise<unknown, [Context, Approve]>(({ input }) => approveShown(...input)),
    // A single brief is sent as it is, so the approval's digest is the sending's.
    send: fromPromise<unknown, Context>(async ({ input: { sending, shown } }) =>
      sending?.dispatch(shown?.preview.digest ?? ''),
    ),
  },
  guards: {
    isAsRead: ({ context: { shown, read } }) =>
      shown?.bare === read?.bare && earlierApprovalIn(shown) === earlierApprovalIn(read),
  },
});

const loading = approval.createStateConfig({
  tags: 'busy',
  invoke: {
    src: 'load',
    input: ({ context }) => context,
    onDone: {
      target: 'ready',
      actions: assign(({ context, event: { output } }) => ({
        shown: output,
        read: context.read ?? output,
        error: context.stale ?? context.error,
        stale: null,
      })),
    },
    onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
  },
});

const FROZEN = { added: undefined, picked: undefined };

/**
 * Approves only the digest that is on screen, and only once any change to it or its terms has been
 * read. Then it sends, if that was asked for. A refused sending leaves the approval standing.
 */
export const approvalMachine = approval.createMachine({
  id: 'approval',
  context: ({ input }) => ({
    ...input,
    shown: null,
    read: null,
    sending: null,
    error: null,
    stale: null,
  }),
  initial: 'loading',
  on: {
    added: {
      guard: ({ context, event }) =>
        JSON.stringify(event.additions) !== JSON.stringify(context.additions),
      target: '.typing',
      actions: assign({ additions: ({ event }) => event.additions, error: null }),
    },
    // Another alternative is another brief, and no change to the one that was read.
    picked: { target: '.typing', actions: assign({ shown: null, read: null, error: null }) },
  },
  states: {
    typing: { tags: 'busy', after: { [TYPING_PAUSE_MS]: 'loading' } },
    loading,
    ready: {
      always: { guard: not('isAsRead'), target: 'changed' },
      on: {
        ledgerChanged: 'loading',
        approve: {
          target: 'approving',
          actions: assign({ sending: ({ event }) => event.sending ?? null, error: null }),
        },
      },
    },
    changed: {
      entry: assign({ error: null }),
      on: {
        ledgerChanged: 'loading',
        changeRead: {
          target: 'ready',
          actions: assign({ read: ({ context }) => context.shown }),
        },
      },
    },
    approving: {
      tags: ['busy', 'frozen'],
      on: FROZEN,
      invoke: {
        src: 'approve',
        input: ({ context, event }) => {
          assertEvent(event, 'approve');
          return [context, event];
        },
        onDone: [
          { guard: ({ context }) => context.sending !== null, target: 'sending' },
          { target: 'done' },
        ],
        onError: [
          {
            guard: ({ event }) => describeFailure(event.error).code === 'stale',
            target: 'loading',
            actions: assign({ stale: ({ event }) => event.error }),
          },
          { target: 'ready', actions: assign({ error: ({ event }) => event.error }) },
        ],
      },
    },
    sending: {
      tags: ['busy', 'frozen', 'approved'],
      on: FROZEN,
      invoke: {
        src: 'send',
        input: ({ context }) => context,
        onDone: 'done',
        onError: { target: 'notSent', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    notSent: {
      tags: ['frozen', 'approved'],
      on: {
        ...FROZEN,
        send: { target: 'sending', actions: assign({ sending: ({ event }) => event.sending }) },
      },
    },
    failed: {
      exit: assign({ error: null }),
      on: { retry: 'loading', ledgerChanged: 'loading' },
    },
    done: { type: 'final', tags: ['frozen', 'approved'] },
  },
});
