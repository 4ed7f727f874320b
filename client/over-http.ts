import { request, type Agent, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { LedgerError, messageOf, type ErrorCode } from '@/server/errors';
import type { Call } from './api';

export interface Route {
  url: string;
  /** Holds the connection on which the server showed who it is. */
  agent: Agent;
  channel: 'api' | 'cli' | 'mcp';
  key?: string;
  /** The headers that admit this user without a key. */
  pass: Record<string, string>;
  /** The worktree that the caller is in. */
  tree?: string;
  /** The caller descends from an analysis or a review. */
  onlyReads?: boolean;
}

type Answer =
  | { result: { data?: unknown } }
  | { error: { message: string; data: { code: string; ledger: Reason | null } } }
  /** From a guard in front of the router. */
  | ({ detail: string } & Reason);

interface Reason {
  code: ErrorCode;
  fix: string;
}

/** The connection broke, so nobody knows whether the server acted on the call. */
export class NoAnswer extends LedgerError {
  constructor({ type }: Call, cause: unknown) {
    super(
      'unavailable',
      `The server stopped answering (${messageOf(cause)}).`,
      type === 'mutation'
        ? 'It may have made the change first. Check before you try again.'
        : 'Check that it is still running, then try again.',
      { cause },
    );
  }
}

/** Uses node:http: `fetch` is slow to load, and gives up on a job that takes five minutes. */
export async function callServer(route: Route, call: Call): Promise<unknown> {
  const answer = await post(route, call).catch((error: unknown) => {
    call.signal?.throwIfAborted();
    throw new NoAnswer(call, error);
  });

  if ('result' in answer) return answer.result.data;
  if ('detail' in answer) throw new LedgerError(answer.code, answer.detail, answer.fix);

  const { message, data } = answer.error;
  if (data.ledger) throw new LedgerError(data.ledger.code, message, data.ledger.fix);
  if (data.code !== 'NOT_FOUND') throw new Error(message);

  throw new LedgerError(
    'unavailable',
    `The server at ${route.url} does not know "${call.path}".`,
    'If Decision Ledger was updated since the server started, restart the server.',
  );
}

async function post(
  { url, agent, channel, key, pass, tree, onlyReads }: Route,
  call: Call,
): Promise<Answer> {
  const headers = {
    'Content-Type': 'application/json',
    'X-Ledger': '1',
    'X-Ledger-Channel': channel,
    ...pass,
    ...(tree && { 'X-Ledger-Tree': Buffer.from(tree).toString('base64url') }),
    ...(onlyReads && { 'X-Ledger-Only-Reads': '1' }),
    // Encoded, because a mistyped key may hold characters that no header can.
    ...(key && { Authorization: `Bearer ${encodeURIComponent(key.trim())}` }),
  };
  const options = { method: 'POST', agent, headers, signal: call.signal };

  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(new URL(`trpc/${call.path}`, url), options, resolve)
      .on('error', reject)
      .end(JSON.stringify(call.input));
  });
  return (await json(response)) as Answer;
}
