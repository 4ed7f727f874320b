import { useLayoutEffect } from 'react';
import { navigate, problemHref } from './navigation';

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
  useLayoutEffect(() => {
    followOldLink();
    window.addEventListener('hashchange', followOldLink);
    return () => window.removeEventListener('hashchange', followOldLink);
  }, []);
}

function followOldLink(): void {
  const [, id, tab = ''] = /^#(\d+)(?:\/(\w*))?\/?$/.exec(location.hash) ?? [];
  if (id) navigate(problemHref(Number(id), TAB_FOR.get(tab.toLowerCase())), { replace: true });
}
