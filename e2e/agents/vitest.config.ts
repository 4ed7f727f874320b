import path from 'node:path';
import { defineConfig } from 'vitest/config';

const root = path.resolve(import.meta.dirname, '../..');

// These tests run the pinned agent CLIs, which `npm run test:agents` installs.
export default defineConfig({
  root,
  resolve: { alias: { '@': root } },
  test: {
    include: ['e2e/agents/**/*.test.ts'],
    setupFiles: ['server/testing/isolate.ts'],
    testTimeout: 240_000,
  },
});
