import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { useTRPC } from '@/components/api/trpc';
import { openDialog } from '@/components/shell/dialogs';
import { attempt } from '@/components/shell/drafts/draft-store';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { plural } from '@/components/ui/format';

/** Once dismissed, the offer remains in the Data dialog. */
export function GoLedgerOffer(): ReactNode {
  const storageName = `dlg:${useLedgerInfo().ledgerId}:go-ledger-dismissed`;
  const [dismissed, setDismissed] = useState(() =>
    attempt(() => localStorage.getItem(storageName)),
  );
  const offer = useQuery(useTRPC().data.goLedger.queryOptions(undefined, { enabled: !dismissed }));
  if (dismissed || !offer.data) return null;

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

  return (
    <Callout title="This project has a ledger from the Go program" actions={actions}>
      <p>
        It holds {plural(offer.data.problems, 'problem')} that you can bring in. Its file stays as
        it is.
      </p>
    </Callout>
  );
}
