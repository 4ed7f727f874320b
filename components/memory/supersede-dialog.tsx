import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { recordHref } from './address';
import type { RecordDetail } from './types';

interface SupersedeDialogProps {
  record: RecordDetail;
  onClose: () => void;
}

export function SupersedeDialog({
  record: { id, label },
  onClose,
}: SupersedeDialogProps): ReactNode {
  const router = useRouter();
  const { signedIn } = useLedgerInfo();
  const text = useDraft(null, `supersede:${id}:text`, `Decision that replaces ${label}`);
  const reasons = useDraft(null, `supersede:${id}:evidence`, `Evidence for replacing ${label}`);
  const limits = useDraft(null, `supersede:${id}:constraints`, `Constraints on replacing ${label}`);
  const kept = signedIn
    ? 'your decision'
    : 'an agent’s testimony, as this browser is not signed in';

  return (
    <FormDialog
      title={`Supersede ${label}`}
      description={`The new record is kept as ${kept}. ${label} stays as it is, linked to it.`}
      submitLabel="Supersede"
      submitDisabled={!text.text.trim()}
      onClose={onClose}
      drafts={[text, reasons, limits]}
      onSubmit={(api) =>
        api.records.supersede.mutate({
          id,
          text: text.text,
          evidence: reasons.text.split('\n'),
          constraints: limits.text.split('\n'),
        })
      }
      leadsAway
      onSaved={(successor) => router.push(recordHref(successor.id))}
    >
      <DraftTextarea autoFocus draft={text} label="New decision" minRows={3} />
      <DraftTextarea
        optional
        draft={reasons}
        label="Evidence"
        hint="What has changed, one fact to a line."
      />
      <DraftTextarea optional draft={limits} label="Constraints" hint="One to a line." />
    </FormDialog>
  );
}
