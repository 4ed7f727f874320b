import { FileOutput } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Deferred } from '@/components/ui/deferred';

const ExportDialog = lazy(() => import('./export-dialog'));

/** Without a problem, it exports every approved decision. */
export function AdrExportButton({ problemId }: { problemId?: number }): ReactNode {
  const [open, setOpen] = useState(false);

  return (
    <>
      <Button icon={FileOutput} onClick={() => setOpen(true)}>
        {problemId ? 'Export as ADR' : 'Export as ADRs'}
      </Button>
      {open && (
        <Deferred>
          <ExportDialog problemId={problemId} onClose={() => setOpen(false)} />
        </Deferred>
      )}
    </>
  );
}
