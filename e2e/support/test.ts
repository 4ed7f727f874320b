import { test as base, expect } from '@playwright/test';
import { Sandbox } from './sandbox';
import { TestServer } from './server';

export { expect };

interface Fixtures {
  sandbox: Sandbox;
  /** A server that is running. */
  server: TestServer;
  /** The same server before its start, for a test that has something to set up first. */
  idleServer: TestServer;
  /** Push a pattern for each error that the test provokes. Any other fails the test. */
  expectedBrowserErrors: RegExp[];
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its first parameter. */
export const test = base.extend<Fixtures>({
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    sandbox.remove();
  },

  idleServer: async ({ sandbox }, use, testInfo) => {
    const server = new TestServer(sandbox);
    await use(server);
    await server.stop();

    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('dlg serve', { body: server.output });
    }
  },

  server: async ({ idleServer }, use) => {
    await idleServer.start();
    await use(idleServer);
  },

  expectedBrowserErrors: async ({}, use) => {
    await use([]);
  },

  // Needs the server so that the pages close before it stops, and never see it go.
  context: async ({ context, expectedBrowserErrors, idleServer }, use) => {
    const errors: string[] = [];
    context.on('weberror', (event) => errors.push(String(event.error().stack)));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} ${message.location().url}`);
    });

    // A violation that a script catches, such as a probe for `eval`, reaches no console.
    await context.addInitScript(() => {
      document.addEventListener('securitypolicyviolation', (event) => {
        console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`);
      });
    });

    await use(context);

    const unexpected = errors.filter(
      (error) => !expectedBrowserErrors.some((pattern) => pattern.test(error)),
    );
    expect(unexpected, `errors in the browser at ${idleServer.url}`).toEqual([]);
  },
});
