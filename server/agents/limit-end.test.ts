import { expect, test } from 'vitest';
import { limitEndIn } from './limit-end';

const NOW = Date.parse('2027-03-27T22:30:00Z');

test.each([
  ["You've hit your limit · resets 11pm (UTC)", '2027-03-27T23:00Z'],
  ["You've hit your limit · resets 6am (Europe/Berlin)", '2027-03-28T04:00Z'],
  ["You've hit your limit · resets 12:30am (America/New_York)", '2027-03-28T04:31Z'],
  ["You've hit your weekly limit · resets Jan 2, 9am (Asia/Tokyo)", '2028-01-02T00:00Z'],
  ['Claude AI usage limit reached|1806300000', '2027-03-29T06:00Z'],
  ['Upgrade or try again in 2 days 17 hours 14 minutes.', '2027-03-30T15:44Z'],
  ['Upgrade, or try again at Apr 5th, 2027 8:19 PM.', '2027-04-05T20:20'],
  ['Your quota will reset after 3h19m30s.', '2027-03-28T01:49:30Z'],
])('%s', (notice, end) => {
  expect(limitEndIn(notice, NOW)).toBe(Date.parse(end));
});

test.each([
  'Please wait and try again later.',
  'Try again in 20ms.',
  'resets 6am (Nowhere/Land)',
  'resets 10:25pm (UTC)',
  'try again at 10 de jul. de 2027, 11:52',
])('no end is guessed from: %s', (notice) => {
  expect(limitEndIn(notice, NOW)).toBeUndefined();
});
