import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import { useEffect, useRef, type FormEvent, type ReactNode, type RefObject } from 'react';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { toastSuccess } from '@/components/ui/toast';
import { savePreferences, type Preferences, type Scope, type Setup } from '../preferences';
import { ScopeChoice } from '../scope-choice';
import { guideMachine, type Choices } from './machine';
import { CommandStep, ModelStep, ToolStep } from './steps';

const STEPS = {
  tool: { title: 'Choose a tool', place: 'Step 1', submit: 'Continue' },
  chat: { title: 'Name the chat window', place: 'Step 2 of 2', submit: 'Use this chat window' },
  command: { title: 'Approve it in a terminal', place: 'Step 2 of 3', submit: 'Check setup' },
  model: { title: 'Choose a model', place: 'Step 3 of 3', submit: 'Finish' },
};

interface SetupGuideProps {
  setup: Setup;
  /** Without it, the guide asks. */
  scope?: Scope;
  /** Told when the person takes a step. */
  onStep?: () => void;
  onDone: () => void;
  onCancel?: () => void;
}

export function SetupGuide({ setup, scope, onStep, onDone, onCancel }: SetupGuideProps): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const chatName = useDraft(null, 'chat-name', 'Name of the chat window');
  const api = useTRPCClient();
  const update = useMutation({
    mutationFn: (input: { scope: Scope; values: Preferences }) =>
      savePreferences(api, input.scope, input.values),
    meta: { inlineError: true },
  });

  function finish(): void {
    chatName.discard();
    toastSuccess('The primary is set up');
    onDone();
  }

  const [state, send] = useMachine(guideMachine.provide({ actions: { onDone: finish } }), {
    input: {
      tool: setup.tools.find(({ installed }) => installed)?.tool ?? 'chat',
      scope: scope ?? 'project',
      readSetup: () => queryClient.fetchQuery(trpc.settings.setup.queryOptions()),
      save: (chosen, values) => update.mutateAsync({ scope: chosen, values }),
    },
  });
  const step =
    (['chat', 'command', 'model'] as const).find((name) => state.matches(name)) ?? 'tool';
  const heading = useFocusOnChange(step);
  if (state.matches('done')) return null;

  const choose = (choices: Partial<Choices>): void => send({ type: 'choose', choices });
  const stepProps = { setup, choices: state.context, choose };
  const asksScope = !scope && (step === 'chat' || step === 'command');

  function submit(event: FormEvent): void {
    event.preventDefault();
    onStep?.();

    if (step === 'chat') send({ type: 'saveChat', name: chatName.text.trim() || 'Chat' });
    else send({ type: ({ tool: 'next', command: 'check', model: 'finish' } as const)[step] });
  }

  return (
    <form onSubmit={submit} className="space-y-3">
      <div className="flex items-baseline justify-between gap-3">
        <h3 ref={heading} tabIndex={-1} className="text-sm font-semibold outline-none">
          {STEPS[step].title}
        </h3>
        <span className="text-faint text-xs">{STEPS[step].place}</span>
      </div>

      {asksScope && (
        <ScopeChoice value={state.context.scope} onChange={(to) => choose({ scope: to })} />
      )}
      {step === 'tool' && <ToolStep {...stepProps} />}
      {step === 'command' && <CommandStep {...stepProps} />}
      {step === 'model' && <ModelStep {...stepProps} />}
      {step === 'chat' && (
        <DraftInput
          optional
          draft={chatName}
          label="Name"
          placeholder="Chat"
          hint="Its answers are recorded under this name."
        />
      )}
      <ErrorNotice error={state.context.error} />

      <div className="flex justify-end gap-2">
        {step === 'tool' && onCancel && <Button onClick={onCancel}>Cancel</Button>}
        {(step === 'chat' || step === 'command') && (
          <Button onClick={() => send({ type: 'back' })}>Back</Button>
        )}
        <Button type="submit" variant="primary" pending={state.hasTag('busy')}>
          {STEPS[step].submit}
        </Button>
      </div>
    </form>
  );
}

/** Each new step is announced, and the keyboard goes on from its top. */
function useFocusOnChange(step: string): RefObject<HTMLHeadingElement | null> {
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(step);

  useEffect(() => {
    if (shown.current !== step) heading.current?.focus();
    shown.current = step;
  }, [step]);

  return heading;
}
