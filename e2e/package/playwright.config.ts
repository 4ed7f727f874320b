import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

// Each flow installs the package for real, and some build it first.
export default defineConfig(base, { testDir: '.', testMatch: '*.flow.ts', timeout: 900_000 });
