import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';
import { run, tool } from './run.mjs';
import { ScriptError } from './script.mjs';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const FIX = 'Install Chromium or Chrome, or set CHROMIUM_PATH to its executable.';

/** The path of a Chromium on this machine, if there is one. */
export function findChromium() {
  const { CHROMIUM_PATH } = process.env;
  if (CHROMIUM_PATH && !existsSync(CHROMIUM_PATH)) {
    throw new ScriptError(`CHROMIUM_PATH names ${CHROMIUM_PATH}, which does not exist.`, FIX);
  }

  const onPath = PROGRAMS.map((program) => which.sync(program, { nothrow: true }));
  const candidates = [CHROMIUM_PATH, ...onPath, ...USUAL_PLACES, chromium.executablePath()];
  return candidates.find((file) => file && existsSync(file));
}

export function installChromium() {
  console.log('Installing Chromium…');
  const options = { name: 'Installing Chromium', fix: FIX, quiet: true };

  try {
    run([...tool('@playwright/test', 'playwright'), 'install', '--no-shell', 'chromium'], options);
  } catch (error) {
    if (process.getuid?.() !== 0 || !which.sync('apt-get', { nothrow: true })) throw error;

    console.log("Playwright's download failed. Installing Chromium with apt-get…");
    run(['apt-get', 'update'], options);
    run(['apt-get', 'install', '--yes', '--no-install-recommends', 'chromium'], {
      ...options,
      env: { DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
}
