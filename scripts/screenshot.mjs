import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { buildProduct } from './steps/product.mjs';
import { builtCli, inRoot } from './support/paths.mjs';
import { runScript, ScriptError } from './support/script.mjs';

const FILE = 'docs/screenshot.png';
const MAX_BYTES = 400_000;

runScript(async () => {
  await buildProduct();

  const demo = spawn(process.execPath, [builtCli, 'demo', '--no-browser'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(demo, 'exit');

  try {
    save(await photograph(await signInUrlOf(demo)));
  } finally {
    demo.kill();
    await ended;
  }
});

async function signInUrlOf(demo) {
  for await (const line of createInterface({ input: demo.stdout })) {
    if (line.includes('#key=')) return line;
  }
  throw new ScriptError('The demo did not start.', 'The errors above give the cause.');
}

/** The problem that awaits a ruling: its card, above the board. */
async function photograph(signInUrl) {
  // Imported late: the build may only just have installed Playwright.
  const { chromium } = await import('@playwright/test');
  const { findChromium, installChromium } = await import('./support/chromium.mjs');
  if (!findChromium()) installChromium();

  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 940 },
      deviceScaleFactor: 1.5,
      colorScheme: 'light',
    });
    await page.goto(signInUrl.replace('/#', '/problems/2?tab=decisions#'));
    await page.getByRole('button', { name: 'Go with scripted-sceptic', disabled: false }).waitFor();
    await page.getByRole('button', { name: 'scripted-sceptic on K4' }).waitFor();
    await page.evaluate('scrollTo(0, 0)');

    return await page.screenshot({ animations: 'disabled' });
  } finally {
    await browser.close();
  }
}

function save(image) {
  if (image.length > MAX_BYTES) {
    throw new ScriptError(
      `The screenshot takes ${image.length} bytes, and the limit is ${MAX_BYTES}.`,
      'Lower deviceScaleFactor in scripts/screenshot.mjs.',
    );
  }

  writeFileSync(inRoot(FILE), image);
  console.log(`Wrote ${FILE} (${Math.round(image.length / 1000)} kB).`);
}
