import { LedgerError } from '@/server/errors';
import { limits } from '@/server/limits';
import { withTempFolder } from '@/server/temp-folder';
import { report } from './support/report';
import { readersIn, type Reader } from './support/readers';
import { fill, PLAIN_SHAPES } from './support/shapes';

const SMALL = 8000;
const LARGE = 16 * SMALL;
/** Of the time for each character. Linear work gives 1, and quadratic work 16. */
const TARGET_GROWTH = 4;
/** Below this, a time is mostly noise. */
const SHORTEST_MS = 2;
const TARGET_MS = 1000;

/** The processor's time and the best of three, so that other work on the machine counts little. */
async function timeOf({ read }: Reader, text: string, tries = 3): Promise<number> {
  const times: number[] = [];
  while (times.length < tries && times.every((time) => time > SHORTEST_MS)) {
    const before = process.cpuUsage();
    try {
      await read(text);
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
    }
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return Math.min(...times);
}

async function reportGrowth(name: string, reader: Reader): Promise<void> {
  let worst = { shape: '', growth: 0 };

  for (const [shape, unit] of Object.entries({ ...PLAIN_SHAPES, ...reader.shapes })) {
    // Words on both sides keep trimming from taking the shape away.
    const small = await timeOf(reader, `ab${fill(unit, SMALL)}yz`);
    const large = await timeOf(reader, `ab${fill(unit, LARGE)}yz`);

    const growth = large / Math.max(small, SHORTEST_MS) / (LARGE / SMALL);
    if (growth > worst.growth) worst = { shape, growth };
  }
  report(`${name}: ${worst.shape}`, worst.growth, '×', TARGET_GROWTH);
}

/**
 * These readers give up early on most texts of the largest size, so each shape is also tried at
 * sizes just inside their own bounds, where they do the most work.
 */
async function reportSlowest(name: string, reader: Reader): Promise<void> {
  let worst = { shape: '', time: 0 };

  for (const [shape, unit] of Object.entries(reader.shapes ?? {})) {
    const longLines = `${fill(unit, 7900)}\n\n`;
    const texts = [limits.textBytes, 190_000, 60_000, 15_000].flatMap((size) => [
      fill(unit, size),
      `[K1] ${fill(unit, size - 5)}`,
      fill(longLines, size),
      fill(`K1: ${fill(unit, 900)}\n`, size),
      `\`\`\`\n${fill(longLines, size - 8)}\n\`\`\``,
    ]);

    for (const text of texts) {
      const time = await timeOf(reader, text, 1);
      if (time > worst.time) worst = { shape, time };
    }
  }
  report(`slowest ${name}: ${worst.shape}`, worst.time, 'ms', TARGET_MS);
}

await withTempFolder('bench', async (folder) => {
  const readers = Object.entries(readersIn(folder));

  console.log(`Growth of the time for each character, from ${SMALL} to ${LARGE}, at its worst`);
  for (const [name, reader] of readers) await reportGrowth(name, reader);
  for (const [name, reader] of readers) if (reader.shapes) await reportSlowest(name, reader);
});
