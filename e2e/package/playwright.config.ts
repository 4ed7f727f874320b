import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

// Each flow installs the package for real, and may have to compile SQLite more than once.
export default defineConfig(base, { testDir: '.', testMatch: '*.flow.ts', timeout: 1_800_000 });
