import { useRouter } from 'next/navigation';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { openedBySignInLink } from '@/components/api/key';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { useTRPCClient } from '@/components/api/trpc';
import { useSetup } from '@/components/shell/setup/preferences';
import { useProblemList } from '@/components/shell/tree/problem-list';
import { problemHref, useProblemId } from './navigation';

/** The link that `dlg serve` prints leads to where the person left off. Other addresses do not. */
export function Resume(): null {
  const router = useRouter();
  const api = useTRPCClient();
  const { signedIn } = useLedgerInfo();
  const openId = useProblemId();
  const lastId = useSetup().data?.lastProblemId;
  const problems = useProblemList().data;

  const loaded = lastId !== undefined && problems !== undefined;
  const resumed = useRef(false);

  useLayoutEffect(() => {
    if (!loaded || resumed.current) return;
    resumed.current = true;

    const last = problems.find(({ id }) => id === lastId);
    if (last && openedBySignInLink() && location.pathname === '/') {
      router.replace(problemHref(last.id));
    }
  }, [loaded, problems, lastId, router]);

  useEffect(() => {
    if (!loaded || !signedIn) return;

    // Outside the query client, because this needs no refresh, and its failure is no news.
    const timer = setTimeout(() => {
      api.settings.rememberProblem.mutate({ problemId: openId }).catch(() => {});
    });
    return () => clearTimeout(timer);
  }, [api, loaded, signedIn, openId]);

  return null;
}
