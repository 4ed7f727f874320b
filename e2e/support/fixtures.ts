import path from 'node:path';
import { Sandbox } from './sandbox';
import { TestServer } from './server';

export interface Fixtures {
  sandbox: Sandbox;
  /** A server that is running. */
  server: TestServer;
  /** The same server before its start, for a test that has something to set up first. */
  idleServer: TestServer;
  /** The path of a bare repository, which is the sandbox's `origin`. */
  remote: string;
  /** The same person's clone of it, on another machine. */
  other: Sandbox;
}

type Use<Value> = (value: Value) => Promise<void>;

/** For Vitest and Playwright alike. Both read a fixture's needs from its first parameter. */
export const fixtures = {
  // eslint-disable-next-line no-empty-pattern -- It needs nothing.
  sandbox: async ({}, use: Use<Sandbox>) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    sandbox.remove();
  },

  idleServer: async ({ sandbox }: Fixtures, use: Use<TestServer>) => {
    const server = new TestServer(sandbox);
    await use(server);
    await server.stop();
  },

  server: async ({ idleServer }: Fixtures, use: Use<TestServer>) => {
    await idleServer.start();
    await use(idleServer);
  },

  remote: async ({ sandbox }: Fixtures, use: Use<string>) => {
    const remote = path.join(sandbox.folder, 'remote.git');
    sandbox.git('init', '--bare', '--initial-branch=main', remote);
    sandbox.git('remote', 'add', 'origin', remote);
    sandbox.git('push', 'origin', 'main');
    await use(remote);
  },

  other: async ({ remote }: Fixtures, use: Use<Sandbox>) => {
    const other = new Sandbox();
    other.git('remote', 'add', 'origin', remote);
    other.git('fetch', 'origin');
    other.git('reset', '--hard', 'origin/main');
    await use(other);
    other.remove();
  },
};
