import { test as base, expect } from 'vitest';
import { fixtures, type Fixtures } from './fixtures';

export { expect };

/** For tests of the built product that open no page. */
export const test = base.extend<Fixtures>({
  ...fixtures,

  idleServer: ({ sandbox, onTestFailed }, use) =>
    fixtures.idleServer({ sandbox }, (server) => {
      onTestFailed(() => console.error(`dlg serve printed:\n${server.output}`));
      return use(server);
    }),
});
