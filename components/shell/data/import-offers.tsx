import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { useTRPC } from '@/components/api/trpc';
import { openDialog } from '@/components/shell/dialogs';
import { attempt } from '@/components/shell/drafts/draft-store';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';

/** What the project has that could be imported. Once dismissed, an offer remains in the Data dialog. */
export function ImportOffers(): ReactNode {
  return (
    <>
      <GoLedgerOffer />
      <AdrOffer />
    </>
  );
}

function GoLedgerOffer(): ReactNode {
  const { enabled, actions } = useOffer('go-ledger');
  const { data } = useQuery(useTRPC().data.goLedger.queryOptions(undefined, { enabled }));
  if (!enabled || !data) return null;

  return (
    <Callout title="This project has a ledger from the Go program" actions={actions}>
      <p>
        It holds {plural(data.problems, 'problem')} that you can bring in. Its file stays as it is.
      </p>
    </Callout>
  );
}

function AdrOffer(): ReactNode {
  const { enabled, actions } = useOffer('adrs');
  const { data } = useQuery(useTRPC().adr.offer.queryOptions(undefined, { enabled }));
  if (!enabled || !data) return null;

  return (
    <Callout title={`This project has ADRs in \`${data.folder}\``} actions={actions}>
      <p>Bring them in, and they come up as precedents. Their files stay as they are.</p>
    </Callout>
  );
}

function useOffer(name: string): { enabled: boolean; actions: ReactNode } {
  const storageName = `dlg:${useLedgerInfo().ledgerId}:${name}-dismissed`;
  const [dismissed, setDismissed] = useState(() =>
    attempt(() => localStorage.getItem(storageName)),
  );

  function dismiss(): void {
    attempt(() => localStorage.setItem(storageName, 'yes'));
    setDismissed('yes');
  }

  const actions = (
    <>
      <Button size="sm" variant="ghost" onClick={dismiss}>
        Dismiss
      </Button>
      <Button size="sm" onClick={() => openDialog('data')}>
        Import…
      </Button>
    </>
  );
  return { enabled: !dismissed, actions };
}
