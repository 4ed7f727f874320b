import { test as base, expect } from '@playwright/test';
import { fixtures, type Fixtures } from './fixtures';

export { expect };

interface BrowserFixtures {
  /** Push a pattern for each error that the test provokes. Any other fails the test. */
  expectedBrowserErrors: RegExp[];
}

export const test = base.extend<Fixtures & BrowserFixtures>({
  ...fixtures,

  idleServer: ({ sandbox }, use, testInfo) =>
    fixtures.idleServer({ sandbox }, async (server) => {
      await use(server);
      if (testInfo.status === testInfo.expectedStatus) return;
      await testInfo.attach('dlg serve', { body: server.output });
    }),

  // eslint-disable-next-line no-empty-pattern -- It needs nothing.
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
