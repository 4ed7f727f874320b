import { expect, test } from 'vitest';
import { utcTime, zonedTime } from './time';

test.each([
  '2026-03-02T09:15:00Z',
  '2026-03-02 09:15:00Z',
  '2026-03-02t09:15:00z',
  '2026/03/02 09:15:00,000 UTC',
  '2026.03.02 09:15Z',
  '2026-03-02 10:15:00 +0100',
  ' 2026-03-02T04:15:00.000000-05:00 ',
])('%s is a quarter past nine', (given) => {
  expect(utcTime.parse(given)).toBe('2026-03-02T09:15:00.000Z');
  expect(Date.parse(zonedTime.parse(given))).toBe(Date.UTC(2026, 2, 2, 9, 15));
});

test('a time with no zone is taken only from a source that writes UTC', () => {
  expect(utcTime.parse('2026-03-02 09:15:00.000')).toBe('2026-03-02T09:15:00.000Z');
  expect(zonedTime.safeParse('2026-03-02 09:15:00').success).toBe(false);
});

test.each(['02/03/2026 09:15:00Z', '2026-02-30T09:15:00Z', '9999-12-31T23:59:59-23:59'])(
  '%s is refused',
  (given) => {
    expect(utcTime.safeParse(given).error.issues[0].message).toContain('must be a time such as');
  },
);
