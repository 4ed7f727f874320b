import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { toastSuccess } from '@/components/ui/toast';
import { Attachments } from './attachments';
import { HandoffFacts } from './handoff-facts';
import type { ReviewerProps } from './reviewer-badge';
import { useHandoff } from './use-handoff';
import { describeHandoff } from './wording';

export type HandoffPurpose = 'preview' | 'newChat' | 'attach';

interface HandoffDialogProps extends ReviewerProps {
  purpose: HandoffPurpose;
  onClose: () => void;
}

export function HandoffDialog({ purpose, onClose, ...parties }: HandoffDialogProps): ReactNode {
  const { reviewer } = parties;
  const [full, setFull] = useState(purpose === 'newChat');
  const handoff = useHandoff(parties, full);

  function onCopied(): void {
    toastSuccess(`Copied the handoff for ${reviewer.name}`);
    onClose();
  }

  const footer = (
    <>
      <Button icon={Download} onClick={handoff.save}>
        Save as a file
      </Button>
      <CopyButton
        variant="primary"
        label="Copy handoff"
        text={handoff.record}
        onCopied={onCopied}
      />
    </>
  );

  return (
    <Dialog
      size="lg"
      title={`Handoff for ${reviewer.name}`}
      description="Nothing is recorded until you copy or save it."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-wrap items-center justify-between gap-2">
        <HandoffFacts handoff={handoff} />
        {reviewer.handoffs.some(({ byHand }) => byHand) && (
          <Checkbox label="Full text, for a new chat" checked={full} onChange={setFull} />
        )}
      </div>
      <QueryView query={handoff.preview}>
        {({ text }) => (
          // No copy button here: a copy must go through `record`.
          <pre
            role="group"
            aria-label="Handoff text"
            tabIndex={0}
            className="bg-subtle h-[36dvh] overflow-y-auto rounded-md border px-3 py-2 text-xs/5 wrap-anywhere whitespace-pre-wrap"
          >
            {text}
          </pre>
        )}
      </QueryView>
      <Attachments {...parties} handoff={handoff} autoFocus={purpose === 'attach'} />
      {reviewer.handoffs.length > 0 && <EarlierHandoffs {...parties} />}
    </Dialog>
  );
}

function EarlierHandoffs({ reviewer: { handoffs } }: ReviewerProps): ReactNode {
  return (
    <div>
      <h3 className="mb-1 text-sm font-medium">Earlier handoffs</h3>
      {handoffs.toReversed().map(({ id, round, byHand, ...size }) => (
        <Disclosure
          key={id}
          title={`Round ${round}${byHand ? '' : ', to its runner'}`}
          meta={describeHandoff(size)}
        >
          <RecordedHandoff handoffId={id} />
        </Disclosure>
      ))}
    </div>
  );
}

function RecordedHandoff({ handoffId }: { handoffId: number }): ReactNode {
  const query = useQuery(useTRPC().reviews.handoff.queryOptions({ handoffId }));

  return (
    <QueryView query={query}>
      {({ text }) => <CodeBlock label="earlier handoff" text={text} />}
    </QueryView>
  );
}
