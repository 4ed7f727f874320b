import { KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useServerReachable } from '@/components/api/api-provider';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { Callout } from '@/components/ui/callout';
import { CopyableCode } from '@/components/ui/fix-text';

const bannerClasses = 'rounded-none border-x-0 border-t-0 px-4 py-2';

export function StoppedBanner(): ReactNode {
  if (useServerReachable()) return null;

  return (
    <Callout role="alert" tone="warning" icon={Unplug} className={bannerClasses}>
      <p>
        <strong className="text-fg font-medium">The server is not answering.</strong> Start it
        again, and this page will reconnect by itself. Your drafts are kept.
      </p>
    </Callout>
  );
}

export function SignInBanner(): ReactNode {
  const { signedIn, signInCommand } = useLedgerInfo();
  if (signedIn) return null;

  return (
    <Callout role="status" tone="info" icon={KeyRound} className={bannerClasses}>
      <p>
        <strong className="text-fg font-medium">You are not signed in.</strong> You can read
        everything, but deciding takes a key. In a terminal, run{' '}
        <CopyableCode text={signInCommand} /> and open the link that it prints.
      </p>
    </Callout>
  );
}
