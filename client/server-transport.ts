import { Agent } from 'node:http';
import { httpSubscriptionLink, TRPCUntypedClient } from '@trpc/client';
import { EventSource, type FetchLike } from 'eventsource';
import { mayOnlyRead, requireOutsideRun } from '@/server/config/inside-run';
import { findProject } from '@/server/config/locate';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { findRunningServer, passHeaders } from '@/server/http/running-server';
import type { AppRouter } from '@/server/trpc/router';
import type { Call, Transport } from './api';
import { callServer } from './over-http';

// These fixes name `dlg` plainly: the program that is running is the user's script, not ours.

/** Looks for the server at each call and each reconnection, so that it may restart anywhere. */
export async function serverTransport(dir: string, key: string | undefined): Promise<Transport> {
  const project = await requireProject(dir);
  if (key) requireOutsideRun(project);
  const onlyReads = mayOnlyRead(project);

  async function send(call: Call): Promise<unknown> {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    try {
      const url = await requireServer(project, key, agent);
      const pass = passHeaders(project, url);
      return await callServer({ url, agent, channel: 'api', key, pass, onlyReads }, call);
    } finally {
      agent.destroy();
    }
  }

  const openStream: FetchLike = async (address, init) => {
    const { pathname, search } = new URL(address);
    const url = await requireServer(project, key);
    const headers = {
      ...init.headers,
      ...passHeaders(project, url),
      ...(key && { Authorization: `Bearer ${key.trim()}` }),
    };
    return fetch(new URL(pathname + search, url), { ...init, headers });
  };
  const link = httpSubscriptionLink<AppRouter, typeof EventSource>({
    url: 'http://127.0.0.1/trpc',
    EventSource,
    eventSourceOptions: { fetch: openStream },
  });
  const streams = new TRPCUntypedClient<AppRouter>({ links: [link] });

  return { send, subscribe: (path, input, options) => streams.subscription(path, input, options) };
}

async function requireProject(dir: string): Promise<Project> {
  const project = await findProject(dir);
  if (project) return project;

  const fix = "Give connect() the project's folder as `dir`, or run `dlg serve` there first.";
  throw new LedgerError('not_found', `There is no ledger in ${dir} or above it.`, fix);
}

async function requireServer(project: Project, key?: string, agent?: Agent): Promise<string> {
  const url = await findRunningServer(project, { agent, needsProof: key !== undefined });
  if (url) return url;

  throw new LedgerError(
    'unavailable',
    `No server is running for ${project.root}.`,
    'Run `dlg serve` in that folder, as the same user and with the same DLG_CONFIG as this script.',
  );
}
