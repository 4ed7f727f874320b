import { useMutation } from '@tanstack/react-query';
import { Paperclip, X } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { useTRPCClient } from '@/components/api/trpc';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { IconButton } from '@/components/ui/icon-button';
import type { ReviewerProps } from './reviewer-badge';
import type { NextHandoff } from './use-handoff';

interface AttachmentsProps extends ReviewerProps {
  handoff: NextHandoff;
  autoFocus: boolean;
}

export function Attachments({
  problem,
  reviewer,
  handoff,
  autoFocus,
}: AttachmentsProps): ReactNode {
  const { attachments, setAttachments } = handoff;
  const client = useTRPCClient();
  const typed = useDraft(problem.id, `attach:${reviewer.name}`, 'Attach a project file');

  // Tried first, so that a mistyped path never spoils the handoff.
  const attach = useMutation({
    meta: { inlineError: true },
    async mutationFn() {
      const next = [...new Set([...attachments, typed.text.trim()])];
      const request = { problemId: problem.id, reviewer: reviewer.name, attachments: next };

      await client.reviews.peekHandoff.query(request);
      setAttachments(next);
      typed.markSaved();
    },
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    attach.mutate();
  }

  return (
    <div className="space-y-2">
      <form onSubmit={submit} className="grid grid-cols-[1fr_auto] items-start gap-2">
        <DraftInput
          draft={typed}
          autoFocus={autoFocus}
          placeholder="src/db.ts or src/db.ts:10-20"
          hint="For a reviewer that cannot open the code."
          spellCheck={false}
        />
        <Button
          type="submit"
          icon={Paperclip}
          pending={attach.isPending}
          disabled={!typed.text.trim()}
          className="mt-6.5"
        >
          Attach
        </Button>
      </form>
      <ErrorNotice error={attach.error} />
      <ul aria-label="Attached files" className="flex flex-wrap gap-2 empty:hidden">
        {attachments.map((spec) => (
          <li
            key={spec}
            className="bg-subtle flex items-center rounded-md border pl-2 font-mono text-xs"
          >
            {spec}
            <IconButton
              size="sm"
              icon={X}
              label={`Remove ${spec}`}
              onClick={() => setAttachments(attachments.filter((each) => each !== spec))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
