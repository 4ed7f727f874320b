import { gzipSync } from 'node:zlib';
import { chromium, type Locator, type Page } from '@playwright/test';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { findChromium } from '@/scripts/support/chromium.mjs';
import { fencedJson, SAMPLE_FILES, sampleAnalysis } from '@/server/testing/samples';
import { median, report } from './report';

const PROBLEMS = 10_000;
const BATCH = 100;
const DEBATED = 12;

const sandbox = new Sandbox();
const server = new TestServer(sandbox);

/** Through the real commands. The newest problems, which the tree shows first, have a debate. */
async function seed(): Promise<void> {
  const { person } = server;
  for (let made = 0; made < PROBLEMS; made += BATCH) {
    const titles = Array.from({ length: BATCH }, (_, index) => `Problem ${made + index + 1}.`);
    await Promise.all(titles.map((title) => person.problems.create.mutate({ title })));
  }

  for (let problemId = PROBLEMS; problemId > PROBLEMS - DEBATED; problemId -= 1) {
    const text = fencedJson(sampleAnalysis());
    await person.primary.pasteAnswer.mutate({ problemId, stage: 'analyse', text });
    const body = '[K1] AGREE\n[K2] DISAGREE: too slow';
    await person.reviews.addReply.mutate({ problemId, reviewer: 'chat', body });
  }
}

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

  for (let id = PROBLEMS; id > PROBLEMS - DEBATED; id -= 1) {
    const title = `Problem ${id}.`;
    problems.push(
      await timeSwitch(page, page.getByRole('treeitem', { name: title }), `${title}Open`),
    );
    tabs.push(await timeSwitch(page, tab('Decisions'), 'Disagreements'));
    tabs.push(await timeSwitch(page, tab('Overview'), 'The worker sends before'));
  }

  report('Switch to a problem not opened before, median', median(problems), 'ms', 100);
  report('  slowest, which loads the view’s script', Math.max(...problems), 'ms');
  report('Switch tab, median', median(tabs), 'ms', 100);
  report('  slowest, which loads the tab’s script', Math.max(...tabs), 'ms');
}

const browser = await chromium.launch({ executablePath: findChromium() });
try {
  sandbox.commit(SAMPLE_FILES);
  await server.start();
  report('Script on first load, gzipped', await firstLoadKilobytes(), 'kB', 300);
  await seed();

  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.signInUrl);
  await timeSwitches(page);
} finally {
  await browser.close();
  await server.stop();
  sandbox.remove();
}
