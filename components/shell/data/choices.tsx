import { useQuery } from '@tanstack/react-query';
import { Download, Eraser, Upload } from 'lucide-react';
import { useRef, useState, type ChangeEvent, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { PendingDialog } from '@/components/home/redact/pending-dialog';
import { openDialog } from '@/components/shell/dialogs';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorNotice } from '@/components/ui/error-notice';
import { plural } from '@/components/ui/format';
import { Section } from '@/components/ui/section';
import { AdrFolderForm } from './adr-folder-form';
import type { ImportSource } from './import-machine';

interface ChoicesProps {
  /** The source that is being checked, if any. */
  checking: ImportSource | null;
  onChoose: (source: ImportSource) => void;
  onExport: (format: string) => void;
}

export function Choices({ checking, onChoose, onExport }: ChoicesProps): ReactNode {
  const goLedger = useQuery(useTRPC().data.goLedger.queryOptions()).data;
  const leftOut = useQuery(useTRPC().data.leftOutOfGoFormat.queryOptions());
  const declined =
    useQuery(useTRPC().redactions.pending.queryOptions({ declined: true })).data ?? [];
  const [reconsidering, setReconsidering] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  function takeFile({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    if (file) onChoose(file);
    // Otherwise choosing the same file again, once mended, would raise no event.
    target.value = '';
  }

  return (
    <>
      <Section title="Export" description="Prompts, replies and diffs go with it. Settings do not.">
        <Card flush>
          <Choice title="The whole ledger" detail="Every event, as JSON Lines. Nothing is lost.">
            <ExportButton onClick={() => onExport('log')} label="Download the whole ledger" />
          </Choice>
          <Choice
            title="For the Go program"
            detail={`The problems as they stand, in its format 1. ${leftOut.data ?? ''}`}
          >
            <ExportButton
              onClick={() => onExport('dlg')}
              label="Download for the Go program"
              disabled={!leftOut.isSuccess}
            />
          </Choice>
        </Card>
        <ErrorNotice error={leftOut.error} />
      </Section>

      <Section title="Import" description="You see what it would add first. Nothing is removed.">
        <Card flush>
          {goLedger && (
            <Choice
              title="This project’s Go ledger"
              detail={`${plural(goLedger.problems, 'problem')} not yet imported. Its file stays as it is.`}
            >
              <Button pending={checking === 'goLedger'} onClick={() => onChoose('goLedger')}>
                Preview
              </Button>
            </Choice>
          )}
          <Choice
            title="A folder of ADRs"
            detail="From the project’s root. Its files stay as they are."
          >
            <AdrFolderForm
              pending={checking instanceof Object && 'folder' in checking}
              onChoose={(folder) => onChoose({ folder })}
            />
          </Choice>
          <Choice title="A file" detail="An export in either format, or a ledger.db.">
            <Button
              icon={Upload}
              pending={checking instanceof File}
              onClick={() => picker.current?.click()}
            >
              Choose file
            </Button>
            <input ref={picker} type="file" hidden onChange={takeFile} />
          </Choice>
        </Card>
      </Section>

      <Section title="Redact" description="Removes text for good. You see what would change first.">
        <Card flush>
          <Choice
            title="A secret or private words"
            detail="From the ledger, its backups and checkpoints."
          >
            <Button icon={Eraser} onClick={() => openDialog('redact')}>
              Redact…
            </Button>
          </Choice>
          {declined.length > 0 && (
            <Choice
              title={plural(declined.length, 'declined redaction')}
              detail="Removed in another copy, and kept here."
            >
              <Button onClick={() => setReconsidering(true)}>Review…</Button>
            </Choice>
          )}
        </Card>
      </Section>
      {reconsidering && (
        <PendingDialog waiting={declined} wasDeclined onClose={() => setReconsidering(false)} />
      )}
    </>
  );
}

function Choice(props: { title: string; detail: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 text-sm">
      <div className="min-w-0 flex-1">
        <h3 className="font-medium">{props.title}</h3>
        <p className="text-muted">{props.detail}</p>
      </div>
      {props.children}
    </div>
  );
}

function ExportButton({
  label,
  ...button
}: {
  label: string;
  disabled?: boolean;
  onClick: () => void;
}): ReactNode {
  return (
    <Button icon={Download} aria-label={label} {...button}>
      Download
    </Button>
  );
}
