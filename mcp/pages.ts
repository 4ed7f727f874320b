import { randomUUID } from 'node:crypto';
import type { Api } from '@/client/api';
import { LedgerError } from '@/server/errors';
import type { Calling, Tool } from './tool';

/**
 * Codex cuts a tool's output near 40 KB, and Claude Code puts a long one in a file. It is counted
 * as it is sent, inside a JSON string.
 */
const PAGE_BYTES = 30_000;

/** A line, or as much of it as fits a page even if every character is escaped. */
const PIECE = /[^\n]{1,4000}\n?|\n/gu;

/** Where a list begins at the top of an answer in JSON. */
const LIST = /^ {2}"(\w+)": \[$/gm;

const MOST_HELD = 8;

const START_AGAIN = 'Start again, without `page`.';

type Args = Record<string, unknown>;

interface Answer {
  id: string;
  tool: Tool;
  args: unknown;
  pages: string[];
  /** Each list, and the page on which it begins. */
  lists: { name: string; index: number }[];
  lastRedaction: unknown;
  given: Set<number>;
}

/**
 * Gives every tool's answer in pages, which add up to all of it. A long answer is held, so reading
 * on repeats no write and no work, and the pages fit together whatever is written meanwhile.
 */
export class Pager {
  #held: Answer[] = [];

  async call(api: Api, tool: Tool, args: Args | undefined, calling?: Calling): Promise<string> {
    // Some models fill in every argument, with an empty text or the number of the first page.
    const { page, ...own } = args ?? {};
    if (page && page !== '1' && page !== 1) return this.#readOn(api, tool, page);

    // Read first, so that a redaction during the call drops its answer too.
    const lastRedaction = await lastRedactionOf(api);
    let text = await tool.call(api, own, calling);
    if (fits(text)) text = (await tool.onceRead(api, own)) ?? text;
    if (fits(text)) return text;

    const pages = split(text);
    const lists = text.startsWith('{') ? listsIn(pages) : [];
    const answer = {
      id: randomUUID().slice(0, 8),
      tool,
      args: own,
      pages,
      lists,
      lastRedaction,
      given: new Set([0]),
    };
    this.#held = [answer, ...this.#held].slice(0, MOST_HELD);
    return pageOf(answer, 0);
  }

  async #readOn(api: Api, tool: Tool, name: unknown): Promise<string> {
    const lastRedaction = await lastRedactionOf(api);
    this.#held = this.#held.filter((answer) => answer.lastRedaction === lastRedaction);

    const [, number, id] = (typeof name === 'string' && /^(\d+)-(\w+)$/.exec(name)) || [];
    const answer = this.#held.find((each) => each.id === id && each.tool === tool);
    const index = Number(number) - 1;
    if (answer?.pages[index] === undefined) {
      const fix = tool.listing.annotations?.readOnlyHint
        ? START_AGAIN
        : `${START_AGAIN} That also repeats whatever the call writes.`;
      throw new LedgerError(
        'invalid_input',
        'There is no such page, or it is no longer kept.',
        fix,
      );
    }

    if (index === answer.pages.length - 1 && !answer.given.has(index)) {
      const text = answer.pages.join('');
      if (tool.mustBeCurrent) {
        requireEarlierPages(answer);
        requireSame(text, await tool.call(api, answer.args));
      }
      requireSame(text, (await tool.onceRead(api, answer.args)) ?? text);
    }
    answer.given.add(index);
    return pageOf(answer, index);
  }
}

/** For an error, which may repeat a long argument. */
export function clipped(text: string): string {
  return fits(text) ? text : `${split(text)[0] ?? ''}\n[The rest of this error is left out.]`;
}

/** With no ledger, the tool's own call says so. */
async function lastRedactionOf(api: Api): Promise<unknown> {
  return (await api.ledger.info.query().catch(() => null))?.lastRedaction;
}

function requireEarlierPages({ id, pages, given }: Answer): void {
  const skipped = pages.findIndex((_page, index) => !given.has(index));
  if (skipped === pages.length - 1) return;

  const fix = `Call again with page "${skipped + 1}-${id}".`;
  throw new LedgerError(
    'invalid_input',
    'This text must be read whole, and a page was skipped.',
    fix,
  );
}

function requireSame(read: string, present: string): void {
  if (read !== present)
    throw new LedgerError('stale', 'The text has changed since its first page.', START_AGAIN);
}

function pageOf({ id, tool, pages, lists }: Answer, index: number): string {
  const text = pages[index] ?? '';
  if (index === pages.length - 1) return text;

  const nameOf = (page: number): string => `page "${page + 1}-${id}"`;
  const note = [
    `Page ${index + 1} of ${pages.length}.`,
    tool.forLess
      ? `Call again with ${nameOf(index + 1)} for more. ${tool.forLess}`
      : `Call again with ${nameOf(index + 1)} before you act on it.`,
    ...lists
      .filter((list) => list.index > index)
      .map((list) => `\`${list.name}\` begins on ${nameOf(list.index)}.`),
  ];
  return `${text}\n[${note.join(' ')}]`;
}

function listsIn(pages: string[]): Answer['lists'] {
  return pages.flatMap((page, index) =>
    [...page.matchAll(LIST)].map(([, name = '']) => ({ name, index })),
  );
}

/** After a line where there is one, and never inside a character. */
function split(text: string): string[] {
  const pages: string[] = [];
  let [start, size] = [0, 0];
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    const added = sizeOf(piece);
    if (size + added > PAGE_BYTES) {
      pages.push(text.slice(start, index));
      [start, size] = [index, 0];
    }
    size += added;
  }
  return [...pages, text.slice(start)];
}

function fits(text: string): boolean {
  return sizeOf(text) <= PAGE_BYTES;
}

function sizeOf(text: string): number {
  return Buffer.byteLength(JSON.stringify(text)) - '""'.length;
}
