type Parameter = 'tab' | 'q' | 'domain' | 'status' | 'source';

export function recordHref(id: string): string {
  return `/memory?record=${id}`;
}

export function memoryHref(parameters: Partial<Record<Parameter, string>>): string {
  return `/memory?${new URLSearchParams(parameters).toString()}`;
}

/** What the list shows is kept in the address, so that Back from a record returns to it. */
export function setParameter(name: Parameter, value: string): void {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);

  history.replaceState(null, '', url.pathname + url.search);
}
