import { Argument, InvalidArgumentError, Option } from 'commander';
import parse from 'parse-duration';

export interface JsonOption {
  json?: boolean;
}

export interface YesOption {
  yes?: boolean;
}

export function problemArgument(): Argument {
  return new Argument('<id>', "the problem's number").argParser(parseId);
}

export function lastProblemArgument(): Argument {
  const help = "the problem's number (default: the one opened last in the workspace)";
  return new Argument('[id]', help).argParser(parseId);
}

export function reviewArgument(): Argument {
  return new Argument('<review-id>', 'the number that `dlg review` printed').argParser(parseId);
}

export function jsonOption(): Option {
  return new Option('--json', 'print JSON');
}

export function yesOption(): Option {
  return new Option('-y, --yes', 'do not ask; DLG_KEY must then hold a key');
}

export function asMeOption(effect: string): Option {
  return new Option('--as-me', `${effect} (asks at a terminal; implied by DLG_KEY)`);
}

export function modelOption(): Option {
  return new Option('--model <key>', 'a key from `dlg models`, or none for the bare command');
}

export function backgroundFileOption(): Option {
  const help = 'read the background from a file; - is stdin';
  return new Option('--file <path>', help).conflicts('context');
}

export function roundsOption(): Option {
  const help = 'at most this many rounds of review, 1 to 3 (default: as in the settings)';
  return new Option('--rounds <number>', help).argParser((typed) => {
    if (/^[123]$/.test(typed)) return Number(typed);
    throw new InvalidArgumentError('Allowed choices are 1, 2, 3.');
  });
}

/** For an option that can be repeated. Otherwise its last value would silently replace the others. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The number in `12` or `#12`. */
export function idIn(typed: string): number | undefined {
  const digits = /^#?0*([1-9]\d{0,8})$/.exec(typed.trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function parseId(typed: string): number {
  const id = idIn(typed);
  if (id !== undefined) return id;
  throw new InvalidArgumentError('Give a number, such as 12.');
}

/** In milliseconds. A bare number is refused, because its unit would be a guess. */
export function parseDuration(typed: string): number {
  const duration = /^(\d{1,5}(\.\d+)? ?(ms|[smhdw]) ?)+$/i.test(typed.trim()) ? parse(typed) : null;
  if (duration !== null && duration >= 1) return Math.round(duration);
  throw new InvalidArgumentError('Give a time with its unit, such as 90s, 1h30m or 30d.');
}

const MOST_HITS = 100;

export function parseLimit(typed: string): number {
  const limit = idIn(typed);
  if (limit !== undefined && limit <= MOST_HITS) return limit;
  throw new InvalidArgumentError(`Give a number from 1 to ${MOST_HITS}.`);
}
