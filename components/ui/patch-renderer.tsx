import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import { useMemo, type ReactNode } from 'react';
import { readPatchFiles, type PatchFile, type PatchLine } from './patch-files';

/** A longer file, and every file of a patch with more files, starts collapsed. */
const MAX_OPEN_LINES = 400;
const MAX_OPEN_FILES = 20;

const lineStyles: Record<PatchLine['kind'], { sign: string; className: string }> = {
  added: { sign: '+', className: 'bg-success-soft' },
  removed: { sign: '−', className: 'bg-danger-soft' },
  context: { sign: '', className: '' },
  note: { sign: '', className: 'bg-info-soft text-muted font-sans' },
};

export default function PatchRenderer({ patch }: { patch: string }): ReactNode {
  const files = useMemo(() => readPatchFiles(patch), [patch]);

  return (
    <div className="space-y-3">
      {files.map((file, index) => (
        <FileDiff
          key={index}
          file={file}
          defaultOpen={files.length <= MAX_OPEN_FILES && file.lines.length <= MAX_OPEN_LINES}
        />
      ))}
    </div>
  );
}

function FileDiff({ file, defaultOpen }: { file: PatchFile; defaultOpen: boolean }): ReactNode {
  return (
    <Collapsible.Root defaultOpen={defaultOpen} className="overflow-hidden rounded-lg border">
      <Collapsible.Trigger className="group bg-subtle flex w-full items-center gap-2 rounded-lg px-3 py-2 text-left font-mono text-xs/5 -outline-offset-2 data-[state=open]:rounded-b-none">
        <ChevronRight
          aria-hidden
          className="text-faint size-3.5 group-data-[state=open]:rotate-90"
        />
        <span className="min-w-0 flex-1 wrap-anywhere">{file.name}</span>
        {file.added > 0 && <span className="text-success">+{file.added}</span>}
        {file.removed > 0 && <span className="text-danger">−{file.removed}</span>}
      </Collapsible.Trigger>
      <Collapsible.Content className="border-t">
        <Lines file={file} />
      </Collapsible.Content>
    </Collapsible.Root>
  );
}

function Lines({ file }: { file: PatchFile }): ReactNode {
  if (file.lines.length === 0) {
    const reason = file.binary ? 'A binary file is not shown.' : 'No lines changed.';
    return <p className="text-muted px-4 py-3 text-sm">{reason}</p>;
  }

  return (
    <div className="font-mono text-xs/5">
      {file.lines.map((line, index) => (
        <div key={index} className={`flex ${lineStyles[line.kind].className}`}>
          <LineNumber value={line.oldNumber} />
          <LineNumber value={line.newNumber} />
          <span className="text-muted w-6 shrink-0 text-center select-none">
            {lineStyles[line.kind].sign}
          </span>
          <span className="min-w-0 pr-3 wrap-anywhere whitespace-pre-wrap">{line.text}</span>
        </div>
      ))}
    </div>
  );
}

function LineNumber({ value }: { value?: number }): ReactNode {
  return (
    <span
      aria-hidden
      className="text-faint w-8 shrink-0 text-right whitespace-nowrap select-none sm:w-11"
    >
      {value}
    </span>
  );
}
