export function logHref(slug: string): string {
  return `/logs?log=${encodeURIComponent(slug)}`;
}
