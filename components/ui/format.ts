const LOCALE = 'en';

const whole = new Intl.NumberFormat(LOCALE);
const oneDecimal = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 1 });
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });
const dollars = new Intl.NumberFormat(LOCALE, { style: 'currency', currency: 'USD' });
const relative = new Intl.RelativeTimeFormat(LOCALE, { style: 'narrow' });
const date = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium' });

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** `plural(2, 'reply', 'replies')` is "2 replies". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${whole.format(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c". */
export function listed(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  if (bytes < 1024 ** 2) return `${oneDecimal.format(bytes / 1024)} KiB`;
  if (bytes < 1024 ** 3) return `${oneDecimal.format(bytes / 1024 ** 2)} MiB`;

  return `${oneDecimal.format(bytes / 1024 ** 3)} GiB`;
}

/** Only the number, as in "12.4K". */
export function formatTokens(tokens: number): string {
  return compact.format(tokens);
}

/** A run that cost something never reads as free. */
export function formatCost(usd: number): string {
  return usd > 0 && usd < 0.01 ? '<$0.01' : dollars.format(usd);
}

export function formatDuration(ms: number): string {
  if (ms < SECOND) return '<1s';

  const seconds = Math.floor(ms / SECOND) % 60;
  const minutes = Math.floor(ms / MINUTE) % 60;
  if (ms < MINUTE) return `${seconds}s`;
  if (ms < HOUR) return `${minutes}m ${seconds}s`;

  return `${Math.floor(ms / HOUR)}h ${minutes}m`;
}

/** An ISO day, which is the same in every time zone. */
export function formatDay(day: string): string {
  return date.format(new Date(`${day}T12:00`));
}

/** "5m ago" within a week, and the date otherwise. */
export function formatAge(then: Date, now: number): string {
  const age = now - then.getTime();

  // Another clone's clock may run ahead of this one.
  if (age < -HOUR || age >= 7 * DAY) return date.format(then);
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return relative.format(-Math.floor(age / MINUTE), 'minute');
  if (age < DAY) return relative.format(-Math.floor(age / HOUR), 'hour');

  return relative.format(-Math.floor(age / DAY), 'day');
}
