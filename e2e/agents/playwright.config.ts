import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

// These flows run the pinned agent CLIs, which `npm run test:agents` installs.
export default defineConfig(base, { testDir: '.', testMatch: '*.flow.ts', timeout: 600_000 });
