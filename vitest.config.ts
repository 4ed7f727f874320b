import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // Much of their time goes in waiting for other processes.
    maxWorkers: '100%',
    // Tests start real processes and write real files, often on small, busy machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'source',
          include: ['{machines,server,cli,mcp,client,components,scripts}/**/*.test.{ts,tsx}'],
          setupFiles: ['server/testing/isolate.ts'],
        },
      },
      {
        // These drive what `npm run build` made. Their sandbox gives each process its environment.
        extends: true,
        test: {
          name: 'product',
          include: ['e2e/**/*.test.ts'],
          exclude: ['e2e/agents/**'],
          // Some start the command dozens of times.
          testTimeout: 480_000,
          expect: { poll: { timeout: 30_000, interval: 100 } },
        },
      },
    ],
  },
});
