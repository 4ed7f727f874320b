import { useRouter } from 'next/navigation';
import { useLayoutEffect } from 'react';
import { problemHref } from './navigation';

/** The tabs that the Go program's links name, and where their content is now. */
const TAB_FOR = new Map([
  ['reviewers', 'reviews'],
  ['reviews', 'reviews'],
  ['decision', 'decisions'],
  ['board', 'decisions'],
  ['decisions', 'decisions'],
  ['history', 'activity'],
  ['cost', 'activity'],
  ['more', 'activity'],
  ['activity', 'activity'],
]);

/** Follows an address such as `/#12/decision`, on arrival and when one is pasted later. */
export function useOldLinks(): void {
  const router = useRouter();

  useLayoutEffect(() => {
    function follow(): void {
      const [, id, tab = ''] = /^#(\d+)(?:\/(\w*))?\/?$/.exec(location.hash) ?? [];
      if (id) router.replace(problemHref(Number(id), TAB_FOR.get(tab.toLowerCase())));
    }

    follow();
    window.addEventListener('hashchange', follow);
    return () => window.removeEventListener('hashchange', follow);
  }, [router]);
}
