export interface Quote {
  quote: string;
  /** As its author wrote it: `path`, `path:10`, `path:10-20`, a URL or anything else. */
  source: string;
}

type QuoteResult = 'verified' | 'moved' | 'notFound' | 'notCheckable';

export interface QuoteCheck {
  result: QuoteResult;
  /** Relative to the working directory, when the source names a file inside it. */
  path: string | null;
  /** The line on which the quote starts, when it was found. */
  line: number | null;
  /** One short phrase for people and prompts, such as "moved to line 52". */
  detail: string;
}

export type CheckedQuote = Quote & { check: QuoteCheck };

/** The words are in the file, whether or not at the line that was cited. */
export function wasFound({ result }: QuoteCheck): boolean {
  return result === 'verified' || result === 'moved';
}
