import { gzipSync } from 'node:zlib';
import { chromium, type Locator, type Page } from '@playwright/test';
import { TestServer } from '@/e2e/support/server';
import { findChromium } from '@/scripts/support/chromium.mjs';
import { seededSandbox } from './support/ledgers';
import { NEWEST_DEBATED, parentOf, SIZES } from './support/plan';
import { median, report } from './support/report';

const sandbox = await seededSandbox('large');
const server = new TestServer(sandbox);

/** The gzipped size of the scripts that the page's HTML names, which it needs before it can draw. */
async function firstLoadKilobytes(): Promise<number> {
  const html = await (await fetch(server.url)).text();
  const tags = html.match(/<script [^>]*src=[^>]*>/g) ?? [];
  let bytes = 0;

  for (const tag of tags.filter((each) => !/nomodule/i.test(each))) {
    const script = await fetch(`${server.url}${/src="([^"]+)"/.exec(tag)?.[1]}`);
    bytes += gzipSync(await script.text()).length;
  }
  return bytes / 1000;
}

/** In the page: from the click to the frame after the one in which `main` first holds the text. */
async function timeSwitch(page: Page, control: Locator, text: string): Promise<number> {
  await page.evaluate(`window.switched = new Promise((resolve) => {
    addEventListener('pointerdown', ({ timeStamp }) => {
      const look = () => document.querySelector('main').textContent.includes(${JSON.stringify(text)})
        ? setTimeout(() => resolve(performance.now() - timeStamp))
        : requestAnimationFrame(look);
      requestAnimationFrame(look);
    }, { once: true, capture: true });
  }); undefined`);

  await control.click();
  const elapsed = await page.evaluate<number>('window.switched');
  await page.waitForTimeout(300);
  return elapsed;
}

async function timeSwitches(page: Page): Promise<void> {
  const problems: number[] = [];
  const tabs: number[] = [];
  const tab = (name: string): Locator => page.getByRole('tab', { name });

  for (let id = SIZES.large; id > SIZES.large - NEWEST_DEBATED; id -= 1) {
    if (parentOf(id)) continue;

    const { title } = await server.anyone.compat.status.query({ problemId: id });
    problems.push(
      await timeSwitch(page, page.getByRole('treeitem', { name: title }), `${title}Open`),
    );
    tabs.push(await timeSwitch(page, tab('Decisions'), 'Alternatives'));
    tabs.push(await timeSwitch(page, tab('Overview'), 'The worker sends before'));
  }

  report('Switch to a problem not opened before, median', median(problems), 'ms', 100);
  report('  slowest, which loads the view’s script', Math.max(...problems), 'ms');
  report('Switch tab, median', median(tabs), 'ms', 100);
  report('  slowest, which loads the tab’s script', Math.max(...tabs), 'ms');
}

const browser = await chromium.launch({ executablePath: findChromium() });
try {
  await server.start();
  report('Script on first load, gzipped', await firstLoadKilobytes(), 'kB', 300);

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.signInUrl);
  await timeSwitches(page);
} finally {
  await browser.close();
  await server.stop();
  sandbox.remove();
}
