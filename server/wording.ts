/** `plural(2, 'entry', 'entries')` is "2 entries". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** "a, b and c". */
export function listed(parts: string[]): string {
  return new Intl.ListFormat('en-GB').format(parts);
}

/** At most `length` long with its ellipsis, and never cut inside a surrogate pair. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** Rounded up to a whole MiB, or to a tenth of a GiB. */
export function formatBytes(bytes: number): string {
  const mebibytes = Math.ceil(bytes / 2 ** 20);
  return mebibytes < 1024 ? `${mebibytes} MiB` : `${Math.ceil(mebibytes / 102.4) / 10} GiB`;
}
