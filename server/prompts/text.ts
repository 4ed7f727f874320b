import { wasFound, type CheckedQuote } from '@/server/problems/quotes/types';

/** Pieces of a text. Empty ones are left out. */
export type Block = string | false | null | undefined;

/** Long foreign text, in a fence longer than any run of backticks in it, which it cannot close. */
export function fenced(text: string): string {
  let longest = 3;
  for (const [run] of text.matchAll(/`{4,}/g)) longest = Math.max(longest, run.length);

  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text.replaceAll('\r\n', '\n').trimEnd()}\n${fence}`;
}

/** Short foreign text, as a JSON string, which can neither end its line nor its quotes. */
export function quoted(text: string): string {
  return JSON.stringify(text.replaceAll('\r\n', '\n').trim());
}

/** Text of unknown length after a label: quoted if it is one short line, and fenced if not. */
export function labelled(label: string, text: string): string {
  const isShort = text.length <= 400 && !text.trim().includes('\n');
  return isShort ? `${label}: ${quoted(text)}` : `${label}:\n${fenced(text)}`;
}

export function paragraphs(...blocks: (Block | Block[])[]): string {
  return blocks.flat().filter(Boolean).join('\n\n');
}

export function lines(...blocks: (Block | Block[])[]): string {
  return blocks.flat().filter(Boolean).join('\n');
}

/** Nothing at all when there is nothing to put under the heading. */
export function section(heading: string, ...blocks: (Block | Block[])[]): string {
  const body = paragraphs(...blocks);
  return body && `## ${heading}\n\n${body}`;
}

/** A quote with the result of its check. A reader that has the code needs only the place. */
export function citation({ quote, source, check }: CheckedQuote, { withCode = true } = {}): string {
  if (wasFound(check) && !withCode)
    return `Evidence at ${quoted(`${check.path}:${check.line}`)} (verified)`;

  return labelled(resultOfCheck({ quote, source, check }), quote);
}

/** For a quote whose words the reader already has. */
export function resultOfCheck({ source, check }: CheckedQuote): string {
  const verdict =
    check.result === 'notFound' ? `NOT FOUND in the files: ${check.detail}` : check.detail;
  return `Evidence from ${quoted(source || 'no source')} (${verdict})`;
}
