import type { Writable } from 'node:stream';
import { z } from 'zod';
import { flagValue, withoutFlag } from '../flags';
import { LineSplitter } from '../output-text';
import type { Transcript } from '../transcript';
import type { Agent } from '../types';
import { documentIn, parseJson, readUnexpected } from './unexpected-output';

/** What is started for one run. */
type Launch = Pick<Agent, 'env'> & { argv: readonly string[] };

/** How one agent CLI is started and read. */
export type Adapter = StreamAdapter | ProtocolAdapter;

interface Launcher {
  /** Calls `run` with what this run adds to the saved command. Its files last as long as the call. */
  launch?: <Result>(agent: Agent, run: (launch: Launch) => Promise<Result>) => Promise<Result>;
  maxPromptCharacters?: number;
}

/** For a tool that reads its prompt to the end, and then prints. */
export interface StreamAdapter extends Launcher {
  /** The command with any flags that it lacks for streaming, or null if it asks for plain text. */
  streamingArgv: (argv: readonly string[]) => string[] | null;
  createReader: (transcript: Transcript) => OutputReader;
  /** What to write to stdin, so that the model gets the prompt and the tool does not act on it. */
  inputFor?: (prompt: string, options: { streaming: boolean }) => string;
  /** For a tool that can hide its failed attempts: why none can succeed, if that is so. */
  findBlindness?: (agent: Agent, signal: AbortSignal) => Promise<string | null>;
}

/** For a tool that asks and answers while it works. */
interface ProtocolAdapter extends Launcher {
  converse: (transcript: Transcript, agent: Agent, prompt: string) => Conversation;
}

export interface Conversation extends OutputReader {
  /** Resolves when there is a verdict, or the output has ended. It never rejects. */
  hold: (stdin: Writable) => Promise<void>;
  /** Asks the tool to stop. False if there is no answer to wait for. */
  cancel: () => boolean;
}

/** Takes a process's output in pieces of any size. */
export interface OutputReader {
  stdout: (text: string) => void;
  stderr: (text: string) => void;
  end: () => void;
}

/** Reads one JSON event to a line. Other lines are passed over, unless no event holds any words. */
export function eventReader<Event>(
  transcript: Transcript,
  schema: z.ZodType<Event>,
  onEvent: (event: Event) => void,
  onStderrLine: (line: string) => void = () => {},
): OutputReader {
  const otherLines: string[] = [];
  let knownEvents = 0;

  function read(json: unknown): boolean {
    const event = json ? schema.safeParse(json).data : undefined;
    if (!event) return false;
    knownEvents += 1;
    onEvent(event);
    return true;
  }

  const stderr = new LineSplitter(onStderrLine);
  const stdout = new LineSplitter((line) => {
    if (!read(parseJson(line))) otherLines.push(line.replace(/\r$/, ''));
  });

  return {
    stdout: (text) => stdout.write(text),
    stderr: (text) => stderr.write(text),
    end() {
      stdout.end();
      stderr.end();
      // Another output format prints the same events as one indented object, or as a list.
      if (knownEvents === 0) documentIn(otherLines)?.forEach(read);
      if (transcript.messages.length === 0) readUnexpected(transcript, otherLines, knownEvents);
    },
  };
}

/** A field that a tool may omit or reshape in a later version, without its event being lost. */
export function lenient<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().catch(null);
}

export const count = lenient(z.number().nonnegative());
export const text = z.string().catch('');
export const toolInput = z.record(z.string(), z.unknown()).catch({});

/** Null only when no part was reported. */
export function sum(counts: (number | null)[]): number | null {
  const reported = counts.filter((value) => value !== null);
  return reported.length > 0 ? reported.reduce((total, value) => total + value) : null;
}

const TELLING_INPUTS = [
  'command',
  'pattern',
  'file_path',
  'path',
  'dir_path',
  'url',
  'query',
  'description',
];

/** Such as `Read src/cache.ts`. */
export function describeToolCall(name: string, input: Record<string, unknown>): string {
  const subject = TELLING_INPUTS.map((key) => input[key]).find(
    (value) => typeof value === 'string',
  );
  return subject ? `${name} ${subject}` : name;
}

/** Asks for `stream-json`, which carries all that `json` does. Null if the user asked for text. */
export function withStreamFormat(argv: readonly string[], ...aliases: string[]): string[] | null {
  const names = ['--output-format', ...aliases];
  const format = flagValue(argv, ...names);
  if (format === 'text') return null;
  if (format === 'stream-json') return [...argv];
  return withoutFlag(argv, ...names).toSpliced(1, 0, '--output-format', 'stream-json');
}
