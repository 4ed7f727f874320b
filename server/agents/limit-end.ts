import { DAY_MS } from '@/server/time';

const MINUTE_MS = 60_000;
const UNIT_MS: Record<string, number> = { d: DAY_MS, h: 60 * MINUTE_MS, m: MINUTE_MS, s: 1000 };
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** A time of day that passed this recently is a limit that is slow to lift, and not tomorrow's. */
const JUST_PASSED_MS = 10 * MINUTE_MS;

const STAMP = /limit reached\|(\d{10})\b/;
const AMOUNT = /([\d.]+) ?(d|h|m|s)(?:ays?|ours?|in(?:ute)?s?|ec(?:ond)?s?)?(?![a-z])/g;
const WAIT = new RegExp(`(?:try again|retry|resets?) (?:in|after) ((?:${AMOUNT.source} ?)+)`, 'i');
const CLOCK =
  /(?:resets?(?: at)?|try again at) (?:(?<month>[a-z]{3}) (?<day>\d{1,2})(?:st|nd|rd|th)?(?:,| at)? (?:(?<year>\d{4}),? )?)?(?<hour>\d{1,2})(?::(?<minute>\d\d))? ?(?<half>[ap])m\b(?: \((?<zone>[\w/+-]+)\))?/i;

/**
 * When a tool's notice says that its limit ends, in milliseconds since 1970. A time with no zone is
 * this machine's, as the tool has printed it here.
 */
export function limitEndIn(notice: string, now = Date.now()): number | undefined {
  const stamp = STAMP.exec(notice)?.[1];
  if (stamp) return Number(stamp) * 1000;

  const wait = WAIT.exec(notice)?.[1]?.toLowerCase();
  if (wait) {
    const parts = [...wait.matchAll(AMOUNT)];
    return parts.reduce(
      (end, [, size, unit = '']) => end + Number(size) * (UNIT_MS[unit] ?? 0),
      now,
    );
  }

  const clock = CLOCK.exec(notice)?.groups;
  try {
    return clock && nextTimeOf(clock, now);
  } catch {
    // The zone is unknown, and a guess could be a day out.
    return undefined;
  }
}

function nextTimeOf(named: Record<string, string | undefined>, now: number): number | undefined {
  const { month, day, year, hour, minute, half, zone } = named;
  const today = new Date(wallClock(now, zone));
  const hours = (Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0);
  // The seconds have been cut off.
  const minutes = minute === undefined ? 0 : Number(minute) + 1;
  const monthIndex = MONTHS.indexOf(month?.toLowerCase() ?? '');
  if (month && monthIndex < 0) return undefined;

  const [thisYear, thisMonth, thisDay] = [
    today.getUTCFullYear(),
    today.getUTCMonth(),
    today.getUTCDate(),
  ];
  const end = [0, 1]
    .map((next) =>
      month
        ? Date.UTC(Number(year ?? thisYear + next), monthIndex, Number(day), hours, minutes)
        : Date.UTC(thisYear, thisMonth, thisDay + next, hours, minutes),
    )
    .map((wall) => instantOf(wall, zone))
    .find((time) => time > now - JUST_PASSED_MS);
  return end !== undefined && end > now ? end : undefined;
}

/** Twice, because the offset at the first guess may be that before a change of the clocks. */
function instantOf(wall: number, zone?: string): number {
  const guess = wall - (wallClock(wall, zone) - wall);
  return wall - (wallClock(guess, zone) - guess);
}

/** What the clocks of a zone show at an instant, written as if that were UTC. */
function wallClock(instant: number, timeZone?: string): number {
  const shown = new Date(instant).toLocaleString('sv', { timeZone });
  return Date.parse(`${shown.replace(' ', 'T')}Z`);
}
