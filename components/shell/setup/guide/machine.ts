import { assign, fromPromise, setup } from 'xstate';
import type { Preferences, Scope, Setup } from '../preferences';

type ToolName = Setup['tools'][number]['tool'];

export interface Choices {
  tool: ToolName | 'chat';
  scope: Scope;
  mayRunCommands: boolean;
  /** Empty for the tool's own choice. */
  model: string;
}

interface Input {
  tool: Choices['tool'];
  scope: Scope;
  readSetup: () => Promise<Setup>;
  save: (scope: Scope, values: Preferences) => Promise<unknown>;
}

interface Context extends Choices, Pick<Input, 'readSetup' | 'save'> {
  error: unknown;
}

type GuideEvent =
  | { type: 'choose'; choices: Partial<Choices> }
  | { type: 'saveChat'; name: string }
  | { type: 'next' | 'back' | 'check' | 'finish' };

const NOT_SET_YET = {
  message: 'That is not set up yet.',
  fix: 'Run the command in a terminal, approve what it prints, then check again.',
};

/** From no primary to a working one. The browser never sets a command: it shows one, and checks. */
export const guideMachine = setup({
  types: { input: {} as Input, context: {} as Context, events: {} as GuideEvent },
  actors: {
    check: fromPromise<boolean, Context>(async ({ input }) =>
      isSetUp(await input.readSetup(), input),
    ),
    save: fromPromise<unknown, Context & { values: Preferences }>(({ input }) =>
      input.save(input.scope, input.values),
    ),
  },
  guards: { choseChat: ({ context }) => context.tool === 'chat' },
  actions: {
    choose: assign(({ event }) =>
      event.type === 'choose' ? { ...event.choices, error: null } : {},
    ),
    forgetError: assign({ error: null }),
    keepError: assign(({ event }) => ({ error: 'error' in event && event.error })),
    onDone: () => {},
  },
}).createMachine({
  id: 'setupGuide',
  context: ({ input }) => ({ ...input, mayRunCommands: false, model: '', error: null }),
  initial: 'tool',
  states: {
    tool: {
      entry: 'forgetError',
      on: {
        choose: { actions: 'choose' },
        next: [{ guard: 'choseChat', target: 'chat' }, { target: 'command' }],
      },
    },

    chat: {
      initial: 'editing',
      states: {
        editing: {
          on: { choose: { actions: 'choose' }, saveChat: 'saving', back: '#setupGuide.tool' },
        },
        saving: {
          tags: 'busy',
          entry: 'forgetError',
          invoke: {
            src: 'save',
            input: ({ context, event }) => ({
              ...context,
              values: { primaryChat: event.type === 'saveChat' ? event.name : null },
            }),
            onDone: '#setupGuide.done',
            onError: { target: 'editing', actions: 'keepError' },
          },
        },
      },
    },

    command: {
      initial: 'showing',
      states: {
        showing: {
          on: { choose: { actions: 'choose' }, check: 'checking', back: '#setupGuide.tool' },
        },
        checking: {
          tags: 'busy',
          entry: 'forgetError',
          invoke: {
            src: 'check',
            input: ({ context }) => context,
            onDone: [
              { guard: ({ event }) => event.output, target: '#setupGuide.model' },
              { target: 'showing', actions: assign({ error: NOT_SET_YET }) },
            ],
            onError: { target: 'showing', actions: 'keepError' },
          },
        },
      },
    },

    model: {
      initial: 'choosing',
      states: {
        choosing: {
          on: {
            choose: { actions: 'choose' },
            finish: [
              { guard: ({ context }) => context.model === '', target: '#setupGuide.done' },
              { target: 'saving' },
            ],
          },
        },
        saving: {
          tags: 'busy',
          entry: 'forgetError',
          invoke: {
            src: 'save',
            input: ({ context }) => ({
              ...context,
              values: { defaultAnalyseModel: context.model, defaultImplementModel: context.model },
            }),
            onDone: '#setupGuide.done',
            onError: { target: 'choosing', actions: 'keepError' },
          },
        },
      },
    },

    done: { type: 'final', entry: 'onDone' },
  },
});

function isSetUp(found: Setup, { tool, scope, mayRunCommands }: Choices): boolean {
  // A global primary that this project overrides says nothing more about itself.
  if (found.primarySource !== scope)
    return scope === 'global' && found.globalPrimary?.tool === tool;
  if (found.primary?.tool !== tool) return false;

  const hasChoice = found.tools.some(
    (each) => each.tool === tool && (each.canWithholdCommands || each.allowance),
  );
  return !hasChoice || found.allowsCommands === mayRunCommands;
}
