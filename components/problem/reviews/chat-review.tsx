import { ChevronDown, Download, Eye, Paperclip, RefreshCw } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { Draft } from '@/components/shell/drafts/use-draft';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Menu } from '@/components/ui/menu';
import { HandoffDialog, type HandoffPurpose } from './handoff-dialog';
import { HandoffFacts } from './handoff-facts';
import { ReplyForm } from './reply-form';
import type { ReviewerProps } from './reviewer-badge';
import { useHandoff } from './use-handoff';

/** A review by copy and paste: the handoff goes out, and the reply comes back. */
export function ChatReview({ draft, ...parties }: ReviewerProps & { draft: Draft }): ReactNode {
  const { state, handoffs } = parties.reviewer;
  const handoff = useHandoff(parties);
  const field = useRef<HTMLTextAreaElement>(null);
  const [purpose, setPurpose] = useState<HandoffPurpose | null>(null);

  return (
    <div className="space-y-3 px-4 pt-3 pb-2">
      <div className="flex flex-wrap items-center gap-2">
        <CopyButton
          data-ask
          label={state === 'sent' || state === 'replied' ? 'Copy again' : 'Copy handoff'}
          text={handoff.record}
          onCopied={() => field.current?.focus()}
        />
        <Button variant="ghost" icon={Eye} onClick={() => setPurpose('preview')}>
          Preview
        </Button>
        <Menu
          align="start"
          trigger={
            <Button variant="ghost">
              More <ChevronDown aria-hidden />
            </Button>
          }
          items={[
            {
              label: 'Attach project files',
              icon: Paperclip,
              onSelect: () => setPurpose('attach'),
            },
            {
              label: 'Copy the full text again, for a new chat',
              icon: RefreshCw,
              disabled: handoffs.length === 0,
              onSelect: () => setPurpose('newChat'),
            },
            { label: 'Save as a file', icon: Download, onSelect: handoff.save },
          ]}
        />
        <span className="sm:ml-auto">
          <HandoffFacts handoff={handoff} />
        </span>
      </div>
      <ErrorNotice error={handoff.preview.error} />
      <ReplyForm {...parties} draft={draft} fieldRef={field} />
      {purpose && <HandoffDialog {...parties} purpose={purpose} onClose={() => setPurpose(null)} />}
    </div>
  );
}
