import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import type { ViewType } from 'react-diff-view';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { Dialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { readPatchFiles, type PatchFile } from '@/components/ui/patch/files';
import { ApprovedDecision } from './approved-decision';
import { ChangedFiles } from './changed-files';
import { DiffFile, idOfFile } from './diff-file';
import { Notices } from './notices';
import type { SendingProps } from './types';

/** Past this many lines, files start folded. */
const MOST_OPEN_LINES = 3000;

interface DiffDialogProps extends SendingProps {
  /** The file to start at. */
  path?: string;
  /** What can be done once it has been read. */
  verdicts: ReactNode;
  onClose: () => void;
}

export default function DiffDialog({ verdicts, onClose, ...props }: DiffDialogProps): ReactNode {
  const { problem, sending } = props;
  const diff = useQuery(
    useTRPC().sending.diff.queryOptions({ sendingId: sending.id }, { meta: { live: false } }),
  );
  const [view, setView] = useState<ViewType>('unified');

  const footer = (
    <>
      <div
        role="group"
        aria-label="Layout"
        className={cn('mr-auto flex gap-1', view === 'unified' && 'max-md:hidden')}
      >
        {(['unified', 'split'] as const).map((each) => (
          <Button
            key={each}
            size="sm"
            variant={each === view ? 'secondary' : 'ghost'}
            aria-pressed={each === view}
            onClick={() => setView(each)}
          >
            {each === 'split' ? 'Split' : 'Unified'}
          </Button>
        ))}
      </div>
      {verdicts}
    </>
  );

  return (
    <Dialog
      size="full"
      title={`Changes for #${problem.id}`}
      description="Press a line’s number to comment on it."
      footer={footer}
      onClose={onClose}
    >
      <QueryView query={diff}>
        {(patch) => <Patch {...props} patch={patch} view={view} />}
      </QueryView>
    </Dialog>
  );
}

function Patch({
  patch,
  view,
  path,
  ...props
}: SendingProps & { patch: string; view: ViewType; path?: string }): ReactNode {
  const { sending } = props;
  const files = useMemo(() => withinBudget(patch), [patch]);
  const [sought, setSought] = useState(path);
  const generated = new Set(
    sending.changes?.files.filter((file) => file.generated).map((file) => file.path),
  );

  function seek(file: string): void {
    setSought(file);
    document.getElementById(idOfFile(file))?.scrollIntoView();
  }

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[17rem_minmax(0,1fr)]">
      <nav
        aria-label="Files"
        className="min-w-0 lg:sticky lg:top-0 lg:max-h-[calc(100dvh-12rem)] lg:overflow-y-auto"
      >
        <ChangedFiles sending={sending} onOpen={seek} />
      </nav>
      <div className="min-w-0 space-y-3">
        <Notices sending={sending} />
        <Disclosure title="The approved decision">
          <ApprovedDecision approvalId={sending.approvalId} />
        </Disclosure>
        {files.map(({ file, fits }, index) => (
          <DiffFile
            key={index}
            {...props}
            file={file}
            view={view}
            isSought={file.path === sought}
            startsOpen={fits && !generated.has(file.path)}
          />
        ))}
      </div>
    </div>
  );
}

function withinBudget(patch: string): { file: PatchFile; fits: boolean }[] {
  let room = MOST_OPEN_LINES;
  return readPatchFiles(patch).map((file) => {
    const length = file.hunks.reduce((sum, { changes }) => sum + changes.length, 0);
    const fits = length <= room;
    if (fits) room -= length;
    return { file, fits };
  });
}
