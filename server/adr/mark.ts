import { sha256 } from '@/server/store/hashes';

export const MARK_OPENING = '<!-- decision-ledger ';
const MARK =
  /^<!-- decision-ledger ([\w-]{1,64}) ([0-9a-f]{16})(?: ([0-9a-f]{12}[\w-]*))?(?: after ([0-9a-f,]+))? -->$/gm;

export interface Mark {
  problemUid: string;
  edited: boolean;
  /** Of the entry that it was written from. An earlier release wrote none. */
  basis: string | undefined;
  /** The newest events that its ledger had on the decision, by the openings of their ids. */
  heads: string[];
}

/** The same for a file as Windows, git or an editor may have saved it. */
export function digestOfText(text: string): string {
  return sha256(withUnixLines(text).trim());
}

/** Ends a file with the problem that it is for, and a digest by which any edit can be told. */
export function withMark(text: string, { problemUid, basis, heads }: Omit<Mark, 'edited'>): string {
  const after = heads.length > 0 && `after ${heads.join()}`;
  const words = [problemUid, digestOfText(text).slice(0, 16), basis, after]
    .filter(Boolean)
    .join(' ');
  return `${text}\n\n${MARK_OPENING}${words} -->\n`;
}

/** Null for a file that no ledger wrote. */
export function markOf(saved: string): Mark | null {
  const text = withUnixLines(saved);
  const mark = [...text.matchAll(MARK)].at(-1);
  if (!mark) return null;

  const [line, problemUid = '', digest = '', basis, after] = mark;
  const rest = text.slice(0, mark.index) + text.slice(mark.index + line.length);
  return {
    problemUid,
    edited: !digestOfText(rest).startsWith(digest),
    basis,
    heads: after?.split(',') ?? [],
  };
}

export function withUnixLines(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n');
}
