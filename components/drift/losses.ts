import type { CheckedQuote } from '@/components/problem/types';
import type { Drifted } from './drift-scope';

/** What has gone, each in the shape of a quote that was not found. */
export function lossesOf({ quotes, work }: Drifted): (CheckedQuote & { key: string })[] {
  const check = (path: string, detail: string): CheckedQuote['check'] => {
    return { result: 'notFound', path, line: null, detail };
  };
  return [
    ...work.map(({ key, path, sample, detail }) => {
      return { key, quote: sample, source: path, check: check(path, detail) };
    }),
    ...quotes.map(({ key, path, line, quote, detail }) => {
      return { key, quote, source: `${path}:${line}`, check: check(path, detail) };
    }),
  ];
}
