import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { LedgerError, messageOf } from '@/server/errors';

const HOST = '127.0.0.1';
const HIGHEST_PORT = 65_535;
const PORTS_TRIED = 100;

export interface Listener {
  port: number;
  url: string;
  close(): Promise<void>;
}

/** Serves `app` on loopback at `firstPort` or the next free one. Port 0 means any free port. */
export async function listen(app: Hono, firstPort: number): Promise<Listener> {
  const respond = getRequestListener(app.fetch);
  const server = createServer((request, response) => void respond(request, response));
  await bindFrom(server, firstPort);

  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://${HOST}:${port}/`,
    async close() {
      server.close();
      // Event streams never end by themselves.
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function bindFrom(server: Server, firstPort: number): Promise<void> {
  const lastPort = Math.min(firstPort + PORTS_TRIED - 1, HIGHEST_PORT);

  for (let port = firstPort; port <= lastPort; port++) {
    try {
      await once(server.listen(port, HOST), 'listening');
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') continue;
      throw new LedgerError(
        'refused',
        `The server cannot listen on port ${port}: ${messageOf(error)}.`,
        'Choose another port with --port. Those below 1024 need special rights.',
      );
    }
  }

  throw new LedgerError(
    'busy',
    `Every port from ${firstPort} to ${lastPort} is in use.`,
    'Choose another port with --port.',
  );
}
