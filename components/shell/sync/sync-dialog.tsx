import { useMutation, useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLongWork } from '@/components/api/long-work';
import { QueryView } from '@/components/api/query-view';
import { useTRPC, useTRPCClient, type RouterInputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { NoticeView } from './notice-view';
import { ReportView } from './report-view';
import { Standing } from './standing';
import { TargetFields, type TypedTarget } from './target-fields';

export default function SyncDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { sync } = useTRPC();
  const status = useQuery(sync.status.queryOptions());
  const client = useTRPCClient();
  const { follow, controls } = useLongWork();
  const run = useMutation({
    meta: { inlineError: true },
    mutationFn: (input: RouterInputs['sync']['run']) =>
      follow((workId) => client.sync.run.mutate({ ...input, workId }), {
        done: 'The ledger is synced',
        leftOver: ({ notice, warnings }) =>
          notice ? 'Nothing was pushed. Open Sync again to confirm it.' : warnings.join(' '),
      }),
  });

  const [typed, setTyped] = useState<TypedTarget>({ remote: '', name: '' });
  const [acceptedSecrets, setAcceptedSecrets] = useState<string | null>(null);
  // Kept apart from the mutation, so that a notice stays in view while its push is under way.
  const [report, setReport] = useState(run.data);
  const notice = report?.notice;

  function start(confirm?: string): void {
    const target = {
      remote: typed.remote.trim() || undefined,
      name: typed.name.trim() || undefined,
    };
    run.mutate(
      { ...target, confirm },
      { onSuccess: setReport, onError: () => setReport(undefined) },
    );
  }

  const footer = (
    <>
      {controls ?? (
        <Button onClick={notice ? () => setReport(undefined) : onClose}>
          {notice ? 'Do not push' : 'Close'}
        </Button>
      )}
      <Button
        // A new button, so that a key which is still held down agrees to nothing.
        key={notice?.digest}
        variant="primary"
        icon={notice ? undefined : RefreshCw}
        pending={run.isPending}
        disabled={Boolean(notice?.secretCount) && acceptedSecrets !== notice?.digest}
        onClick={() => start(notice?.digest)}
      >
        {notice ? 'Push' : 'Sync now'}
      </Button>
    </>
  );

  return (
    <Dialog
      title="Sync"
      description="Fetches the ledger from a git remote, merges it, and pushes what is new. No branch or file of the project changes."
      onClose={onClose}
      footer={footer}
    >
      <ErrorNotice error={run.error} />
      {report && <ReportView report={report} />}
      {notice ? (
        <NoticeView
          notice={notice}
          accepted={acceptedSecrets === notice.digest}
          onAccept={(accepted) => setAcceptedSecrets(accepted ? notice.digest : null)}
        />
      ) : (
        <QueryView query={status}>
          {(now) => (
            <>
              <Standing status={now} onLeave={onClose} />
              <TargetFields status={now} typed={typed} onChange={setTyped} />
            </>
          )}
        </QueryView>
      )}
    </Dialog>
  );
}
