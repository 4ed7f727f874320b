import { SIGNS_OF_AN_ANSWER } from '../output-text';
import type { Transcript } from '../transcript';

type Json = Record<string, unknown>;

const STREAM_OPENINGS: unknown[] = ['init', 'system', 'thread.started'];
const TEXT_FIELDS = [
  'response',
  'result',
  'answer',
  'text',
  'content',
  'message',
  'body',
  'output',
];
const WRAPPERS = ['msg', 'item', 'data', 'part', 'payload'];
const KIND_FIELDS = ['type', 'item_type', 'role', 'subtype', 'status'];

/** The prompt's echo among these would be read as the agent's verdicts. */
const NOT_SPEECH =
  /user|prompt|system|init|reason|think|thought|tool|command|exec|delta|stream_event|warn|log|notice|progress|retry/i;
const SPEECH = /assistant|agent_message/i;
const FAULT = /error|fail|abort|cancel/i;
const DEEPEST = 6;

/**
 * Makes what it can of a run in which no known event held any words. `lines` are those that the
 * adapter did not know. A failure stays one: the exit code and the tool's verdict still decide.
 */
export function readUnexpected(transcript: Transcript, lines: string[], knownEvents: number): void {
  const output = lines.join('\n');
  const document = knownEvents === 0 ? documentIn(lines) : null;
  const events = document ?? lines.map(parseJson).filter(isObject);
  const prose = document ? [] : lines.filter((line) => line.trim() && !/^\s*\{/.test(line));

  const wasOpened = events.some(({ type }) => STREAM_OPENINGS.includes(type));
  const isStream = wasOpened || transcript.verdict || events.length + knownEvents >= prose.length;
  if (!isStream) return transcript.readAsText([output]);

  // Where the tool has closed the run in a known way, only what is marked as the model's counts.
  const spoken = transcript.verdict ? events.filter((event) => isMarked(event)) : events;
  const words = spoken.flatMap((event) => wordsIn(event));
  const fault = events.map(faultIn).findLast((message) => message !== null);
  if (fault !== undefined && !transcript.verdict) transcript.verdict = { message: fault };

  if (words.length > 0) return transcript.readAsText(words);

  // What is left may be the model's own JSON, with no fence around it.
  const hasEvents = knownEvents > 0 || events.some((event) => 'type' in event);
  if (!hasEvents && SIGNS_OF_AN_ANSWER.test(output)) transcript.readAsText([output]);
  else transcript.unread = (wasOpened || knownEvents > 0 ? prose.join('\n') : output).trim();
}

/** The objects of one JSON value that is all of the output, but for a few log lines above it. */
export function documentIn(lines: string[]): Json[] | null {
  const start = lines.findIndex((line) => /^(\{|\[\s*(\{|$))/.test(line));
  const isAllLog = lines.slice(0, start).every((line) => LOG_LINE.test(line));
  const values = start !== -1 && isAllLog ? [parseJson(lines.slice(start).join('\n'))].flat() : [];
  return values.length > 0 && values.every(isObject) ? values : null;
}

const LOG_LINE = /^\s*($|warn|load(ed|ing)\b|\[(warn|info|debug))/i;

export function parseJson(text: string): unknown {
  if (!/^\s*[{[]/.test(text) || !/[}\]]$/.test(text.trimEnd())) return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function wordsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return value.trim() ? [value] : [];
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((each) => wordsIn(each, depth + 1));
  if (!isObject(value) || NOT_SPEECH.test(kindOf(value)) || FAULT.test(kindOf(value))) return [];

  const parts = [...TEXT_FIELDS.map((name) => value[name]), ...innerOf(value)];
  return parts.flatMap((part) => wordsIn(part, depth + 1));
}

function faultIn(event: Json): string | null {
  const faulty = [event, ...innerOf(event)].find(
    (each) =>
      !NOT_SPEECH.test(kindOf(each)) && (FAULT.test(kindOf(each)) || each.error || each.is_error),
  );
  if (!faulty) return null;

  const details = isObject(faulty.error) ? faulty.error : faulty;
  const message = [details.message, faulty.error, faulty.result].find(
    (each) => typeof each === 'string',
  );
  return message ?? JSON.stringify(faulty).slice(0, 600);
}

function isMarked(event: Json): boolean {
  return [event, ...innerOf(event)].some((each) => SPEECH.test(kindOf(each)));
}

function innerOf(object: Json): Json[] {
  return WRAPPERS.map((name) => object[name]).filter(isObject);
}

function kindOf(object: Json): string {
  return KIND_FIELDS.map((name) => object[name])
    .filter((kind) => typeof kind === 'string')
    .join(' ');
}

function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
