import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/support/chromium.mjs';

// The specs drive the built product. `npm test` builds it, and so does `npm run build`.
export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  reporter: 'list',
  // Tests start real servers and agents, often on small, busy machines.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    // Axe would otherwise measure the contrast of a dialog that is still fading in.
    contextOptions: { reducedMotion: 'reduce' },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
});
