import { useMutation } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import { useId, useRef, type FormEvent, type ReactNode } from 'react';
import { fromPromise } from 'xstate';
import { useTRPC } from '@/components/api/trpc';
import { PasteField } from '@/components/shell/drafts/paste-field';
import { useDraft } from '@/components/shell/drafts/use-draft';
import type { PrimaryStage, ProblemDialogProps } from '@/components/problem/types';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { formatBytes } from '@/components/ui/format';
import { chatMachine } from './chat-machine';
import { NumberedStep } from './numbered-step';
import { RepairDialog } from './repair-dialog';

const WORDING: Record<PrimaryStage, { title: string; draft: string }> = {
  analyse: { title: 'Analyse by copy and paste', draft: 'Pasted analysis' },
  finalise: { title: 'Generate the final proposal by copy and paste', draft: 'Pasted proposal' },
};

interface ChatDialogProps extends ProblemDialogProps {
  stage: PrimaryStage;
}

export function ChatDialog({ problem, stage, onClose }: ChatDialogProps): ReactNode {
  const trpc = useTRPC();
  const formId = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const turn = { problemId: problem.id, stage };
  const answer = useDraft(problem.id, `primary:${stage}`, WORDING[stage].draft);

  const copy = useMutation(trpc.primary.copyPrompt.mutationOptions());
  const paste = useMutation(
    trpc.primary.pasteAnswer.mutationOptions({ meta: { inlineError: true } }),
  );
  const read = fromPromise(async ({ input: text }: { input: string }) => {
    const { ok, outputId } = await paste.mutateAsync({ ...turn, text });
    answer.markSaved();
    return { ok, outputId };
  });

  const [state, send] = useMachine(
    chatMachine.provide({ actors: { read }, actions: { finish: onClose } }),
    { input: { hasDraft: answer.unsaved } },
  );
  const { outputId } = state.context;

  if (outputId !== null) {
    const onPasteAgain = (): void => send({ type: 'pasteAgain' });
    return <RepairDialog {...{ problem, outputId, onPasteAgain, onClose }} />;
  }

  function onCopied(): void {
    send({ type: 'copied' });
    field.current?.focus();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    send({ type: 'submit', text: answer.text });
  }

  const copying = state.matches('copying');
  const chat = problem.primary?.kind === 'chat' ? problem.primary.name : 'any chat window';
  const footer = (
    <Button
      type="submit"
      form={formId}
      variant={copying ? 'secondary' : 'primary'}
      pending={state.matches('reading')}
      disabled={!answer.text.trim()}
    >
      Save answer
    </Button>
  );

  return (
    <Dialog title={WORDING[stage].title} size="lg" footer={footer} onClose={onClose}>
      <NumberedStep number={1} done={!copying} title={`Copy the prompt into ${chat}`}>
        <div className="flex flex-wrap items-center gap-3">
          <CopyButton
            autoFocus={copying}
            variant={copying ? 'primary' : 'secondary'}
            label="Copy prompt"
            text={async () => (await copy.mutateAsync(turn)).text}
            onCopied={onCopied}
          />
          <p className="text-muted text-sm">
            {copy.data
              ? `${formatBytes(copy.data.bytes)}. Send it, then copy the whole answer.`
              : 'It holds the problem and the debate so far, so a new chat will do.'}
          </p>
        </div>
      </NumberedStep>
      <NumberedStep number={2} title="Paste its whole answer here">
        <form id={formId} onSubmit={submit} className="space-y-2">
          <PasteField
            ref={field}
            draft={answer}
            label="Answer"
            hideLabel
            autoFocus={!copying}
            minRows={8}
            maxRows={14}
            className="font-mono text-xs"
          />
          <ErrorNotice error={paste.error} />
        </form>
      </NumberedStep>
    </Dialog>
  );
}
