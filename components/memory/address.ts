type Parameter = 'tab' | 'q' | 'path' | 'domain' | 'status' | 'source';

/** The parameters that hold typed words. */
const TYPED: Parameter[] = ['q', 'path', 'domain'];

/** The values that were set here since the last redaction. */
const current = new Set<string>();

export function recordHref(id: string): string {
  return `/memory?record=${id}`;
}

export function memoryHref(parameters: Partial<Record<Parameter, string>>): string {
  for (const value of Object.values(parameters)) current.add(value);
  return `/memory?${new URLSearchParams(parameters).toString()}`;
}

/** What the list shows is kept in the address, so that Back from a record returns to it. */
export function setParameter(name: Parameter, value: string): void {
  current.add(value);
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);

  history.replaceState(null, '', url.pathname + url.search);
}

/** After a redaction, whose words the page is not told. Going back does not bring one up either. */
export function forgetSearches(): void {
  current.clear();
  dropOlderSearch();
  window.addEventListener('popstate', dropOlderSearch);
}

function dropOlderSearch(): void {
  if (!location.pathname.startsWith('/memory')) return;

  for (const name of TYPED) {
    const value = new URLSearchParams(location.search).get(name);
    if (value && !current.has(value)) setParameter(name, '');
  }
}
