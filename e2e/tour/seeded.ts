import { cpSync, rmSync } from 'node:fs';
import { Sandbox } from '../support/sandbox';
import { TestServer } from '../support/server';
import { test as base } from '../support/test';
import { seedWorkspace, type Wording } from './workspace';

const EXACTLY = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };

const copyOf = ({ folder }: Sandbox) => `${folder}-seeded`;

async function seed(sandbox: Sandbox, wording: Wording) {
  const server = new TestServer(sandbox);
  await server.start();
  await seedWorkspace(sandbox, server, wording).finally(() => server.stop());
  cpSync(sandbox.folder, copyOf(sandbox), EXACTLY);
}

/**
 * Tests whose sandbox holds the seeded workspace. A worker seeds it once, and each test gets a
 * fresh copy. That goes back in the same place, because settings and trust name the folder.
 */
export function seededTest(wording: Wording) {
  return base.extend<object, { seeded: Sandbox }>({
    seeded: [
      // eslint-disable-next-line no-empty-pattern -- It needs nothing.
      async ({}, use) => {
        const sandbox = new Sandbox();
        try {
          await seed(sandbox, wording);
          await use(sandbox);
        } finally {
          sandbox.remove();
          rmSync(copyOf(sandbox), { recursive: true, force: true });
        }
      },
      { scope: 'worker' },
    ],

    sandbox: async ({ seeded }, use) => {
      seeded.remove();
      cpSync(copyOf(seeded), seeded.folder, EXACTLY);
      await use(seeded);
    },
  });
}
