import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/error-notice';
import { CopyableCode } from '@/components/ui/fix-text';
import { Markdown } from '@/components/ui/markdown';

export default function AboutDialog({ onClose }: { onClose: () => void }): ReactNode {
  const trpc = useTRPC();
  const { version, licence, projectRoot, ledgerFile } = useLedgerInfo();
  const check = useMutation(
    trpc.ledger.checkForUpdates.mutationOptions({ meta: { inlineError: true } }),
  );

  return (
    <Dialog
      title="About Decision Ledger"
      description="A local workspace for settling engineering decisions with several AI agents."
      onClose={onClose}
      footer={
        <>
          <p className="text-faint mr-auto text-xs">
            It asks only when you click, and installs nothing.
          </p>
          <Button icon={RefreshCw} pending={check.isPending} onClick={() => check.mutate()}>
            Check for updates
          </Button>
        </>
      }
    >
      <dl className="[&>dt]:text-faint grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-2 text-sm">
        <dt>Version</dt>
        <dd>{version}</dd>
        <dt>Licence</dt>
        <dd>{licence}</dd>
        <dt>Project</dt>
        <dd>
          <CopyableCode text={projectRoot} />
        </dd>
        <dt>Ledger file</dt>
        <dd>
          <CopyableCode text={ledgerFile} />
        </dd>
      </dl>
      <div role="status">
        {check.data && <Outcome check={check.data} />}
        <ErrorNotice error={check.error} />
      </div>
    </Dialog>
  );
}

function Outcome({ check }: { check: RouterOutputs['ledger']['checkForUpdates'] }): ReactNode {
  if (check.status === 'noSource') {
    return (
      <Callout tone="neutral" title="This copy names no release source">
        <p>So nothing was asked. To update it, go back to where you got it.</p>
      </Callout>
    );
  }

  const { version, notes, url } = check.latest;
  if (check.status === 'current') {
    return (
      <Callout tone="success" title="You are up to date">
        <p>The latest release is {version}.</p>
      </Callout>
    );
  }

  return (
    <Callout title={`Version ${version} is available`}>
      <Markdown text={notes} />
      {url && (
        <a href={url} target="_blank" rel="noreferrer" className="link">
          Open the release page
        </a>
      )}
    </Callout>
  );
}
