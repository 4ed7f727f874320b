import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect, useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import { useTRPCClient, type RouterOutputs } from '@/components/api/trpc';
import { actionHref } from '@/components/problem/actions';
import { problemHref, useProblemId } from '@/components/shell/navigation';

type Occasion = RouterOutputs['ledger']['occasions']['occasions'][number];

const lookingAt = (problemId: number): string => `dlg:looking-at:${problemId}`;

/** Of all the tabs, the one that holds a lock shows the notifications. */
export default function Notifier(): ReactNode {
  const problemId = useProblemId();
  const hasFocus = useSyncExternalStore(onFocusChange, () => document.hasFocus());
  useLock(hasFocus && problemId !== null ? lookingAt(problemId) : null);

  return useLock('dlg:notifier') && <Announcer />;
}

function Announcer(): null {
  const api = useTRPCClient();
  const router = useRouter();
  const cursor = useRef<number>(undefined);

  async function show({ headline, message, problem, action }: Occasion): Promise<void> {
    const { held = [] } = await navigator.locks.query();
    if (held.some(({ name }) => name === lookingAt(problem.id))) return;

    // With the tag, it replaces an earlier one about the same problem.
    const options = { body: message, tag: `problem:${problem.id}`, renotify: true };
    const notification = new Notification(headline, options);
    notification.onclick = () => {
      notification.close();
      window.focus();
      router.push(action ? actionHref(problem.id, action) : problemHref(problem.id));
    };
  }

  // A query, so that it is asked after every change to the ledger.
  useQuery({
    queryKey: ['occasions'],
    meta: { whileHidden: true },
    gcTime: 0,
    async queryFn() {
      const news = await api.ledger.occasions.query({ after: cursor.current });
      const unseen = news.occasions.filter(({ seq }) => seq > (cursor.current ?? 0));
      cursor.current = news.cursor;
      await Promise.all(unseen.map(show));
      return null;
    },
  });
  return null;
}

/** Whether this tab holds the lock. It waits its turn, and lets go when it no longer names it. */
function useLock(name: string | null): boolean {
  const [held, setHeld] = useState<string | null>(null);

  useEffect(() => {
    if (name === null) return;

    const leave = new AbortController();
    const { signal } = leave;
    const left = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const hold = (): Promise<unknown> => {
      setHeld(name);
      return left;
    };
    navigator.locks.request(name, { signal }, hold).catch(() => undefined);
    return () => leave.abort();
  }, [name]);

  return name !== null && held === name;
}

function onFocusChange(listener: () => void): () => void {
  const leave = new AbortController();
  for (const type of ['focus', 'blur']) {
    window.addEventListener(type, listener, { signal: leave.signal });
  }
  return () => leave.abort();
}
