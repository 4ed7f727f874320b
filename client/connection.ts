import { Agent } from 'node:http';
import { isInsideRun, mayOnlyRead } from '@/server/config/inside-run';
import type { Project } from '@/server/config/project';
import { findRunningServer, passHeaders } from '@/server/http/running-server';
import { limits } from '@/server/limits';
import { createApi, type Api, type Call } from './api';
import type { InProcess } from './in-process';
import { callServer, NoAnswer } from './over-http';

const SERVER_PATIENCE_MS = 200;

export interface ConnectionOptions {
  channel: 'cli' | 'mcp';
  key?: string;
  /** Told when an approval made in this process could not be backed up. */
  onBackupError?: (error: unknown) => void;
}

export interface Connection {
  /** Queries and mutations. A refusal is thrown as a `LedgerError`. */
  api: Api;
  /** The same, with a key that is fetched for each call. */
  withKeys: (nextKey: () => Promise<string>) => Api;
  /** The jobs that are running in this process, because no server was there to take them. */
  localJobIds: () => string[];
  /** Resolves when those jobs have ended, with any rounds that they resumed. */
  idle: () => Promise<void>;
  /** Interrupts those jobs. */
  close: () => Promise<void>;
}

/**
 * The router, through the ledger's server when one answers and otherwise in this process. That is
 * decided at each call, so a server may start or stop at any time. Never creates a ledger.
 */
export function openConnection(project: Project, options: ConnectionOptions): Connection {
  const { channel, onBackupError = () => undefined } = options;
  // A login shell's profile can put DLG_KEY back into a run.
  const ownKey = options.key && !isInsideRun(project) ? options.key : undefined;
  let local: InProcess | undefined;

  async function send(call: Call, key: string | undefined): Promise<unknown> {
    const caller = { channel, key, onlyReads: call.type === 'mutation' && mayOnlyRead(project) };
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    try {
      const search = { agent, timeoutMs: SERVER_PATIENCE_MS, needsProof: Boolean(key) };
      const url = suitsServer(call) ? await findRunningServer(project, search) : undefined;
      if (url) {
        const pass = passHeaders(project, url);
        return await callServer({ url, agent, ...caller, pass, tree: project.tree }, call);
      }
    } catch (error) {
      // Only a read is safe to repeat.
      if (!(error instanceof NoAnswer && call.type === 'query')) throw error;
    } finally {
      agent.destroy();
    }

    // Loaded late: the router and the database take several times as long to start as Node does.
    const { InProcess } = await import('./in-process');
    local ??= new InProcess(project, onBackupError);
    return local.call(caller, call);
  }

  return {
    api: createApi({ send: (call) => send(call, ownKey), subscribe }),
    withKeys: (nextKey) =>
      createApi({ send: async (call) => send(call, await nextKey()), subscribe }),
    localJobIds: () => local?.jobIds() ?? [],
    idle: async () => local?.idle(),
    close: async () => local?.close(),
  };
}

/** A server hangs up on a request past its limit, which would hide the router's own refusal. */
function suitsServer({ input }: Call): boolean {
  if (process.env.DLG_NO_SERVER === '1') return false;
  return Buffer.byteLength(JSON.stringify(input ?? null)) <= limits.requestBytes;
}

function subscribe(path: string): never {
  throw new TypeError(`${path} is a subscription, which needs the client that connect() gives.`);
}
