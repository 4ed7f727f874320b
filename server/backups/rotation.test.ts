import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Backup } from './catalogue';
import { expiredBackups } from './rotation';

const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;
const START = Date.UTC(2030, 0, 1);

/** Takes a backup after each pause, rotating every time, and returns those left, newest first. */
function survivorsOf(steps: { minutes: number; reason: Backup['reason'] }[]) {
  let now = START;
  let backups: Backup[] = [];

  for (const [index, { minutes, reason }] of steps.entries()) {
    now += minutes * MINUTE_MS;
    backups.unshift({ file: String(index), takenAt: new Date(now), reason });
    const expired = expiredBackups(backups);
    backups = backups.filter((backup) => !expired.includes(backup));
  }
  return backups;
}

test('a busy day does not push out earlier days, an approval or a foreign file', () => {
  const survivors = survivorsOf([
    { minutes: 1, reason: null },
    { minutes: 1, reason: 'approval' },
    ...Array(3).fill({ minutes: DAY_MINUTES, reason: 'shutdown' }),
    ...Array(600).fill({ minutes: 1, reason: 'change' }),
  ]);

  expect(survivors.slice(-4).map(({ file }) => file)).toEqual(['3', '2', '1', '0']);
  expect(survivors).toHaveLength(13);
});

test('the five newest are kept, and never more than 25 in all', () => {
  const step = fc.record({
    minutes: fc.constantFrom(1, 20, 90, DAY_MINUTES, 40 * DAY_MINUTES),
    reason: fc.constantFrom('approval', 'change', 'shutdown', 'manual'),
  });

  fc.assert(
    fc.property(fc.array(step, { minLength: 5, maxLength: 200, size: 'max' }), (steps) => {
      const survivors = survivorsOf(steps);
      expect(survivors.length).toBeLessThanOrEqual(25);
      expect(survivors[4].file).toBe(String(steps.length - 5));
    }),
    { seed: 1 },
  );
});
