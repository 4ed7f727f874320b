import { z } from 'zod';
import { LedgerError } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';

/** Codex cuts a tool's output near 40 KB, and Claude Code puts a long one in a file. */
const PAGE_BYTES = 30_000;

export const page = z.string().optional().describe('To read on: as the last page gave it.');

/** One page of `text`. A page's name holds a digest, so that pages of two texts are never mixed. */
export function pageOf(text: string, name?: string): { text: string; isLast: boolean } {
  const pages = split(text);
  const nameOf = (index: number): string => `${index + 1}-${sha256(text).slice(0, 8)}`;
  const index = name ? Number.parseInt(name) - 1 : 0;
  const found = pages[index];
  if (found === undefined || (name && name !== nameOf(index))) {
    throw new LedgerError(
      'invalid_input',
      'There is no such page, or the text has changed since its first page.',
      'Start again, without `page`.',
    );
  }

  if (index === pages.length - 1) return { text: found, isLast: true };
  const next = `[Page ${index + 1} of ${pages.length}. Call again with page "${nameOf(index + 1)}" before you act on it.]`;
  return { text: `${found}\n${next}`, isLast: false };
}

/** After a line where there is one, and never inside a character. */
function split(text: string): string[] {
  const pages: string[] = [];
  let rest = Buffer.from(text);
  while (rest.length > PAGE_BYTES) {
    let end = rest.subarray(0, PAGE_BYTES).lastIndexOf('\n') + 1 || PAGE_BYTES;
    while (isContinuation(rest.readUInt8(end))) end--;
    pages.push(rest.toString('utf8', 0, end));
    rest = rest.subarray(end);
  }
  return [...pages, rest.toString()];
}

function isContinuation(byte: number): boolean {
  return byte >> 6 === 0b10;
}
