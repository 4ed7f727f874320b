import type { z } from 'zod';
import type { Authority } from '@/machines/chart';
import type { EarlierVersion } from '@/machines/versions';

export const CHANNELS = ['web', 'api', 'cli', 'mcp', 'job', 'import'] as const;

export type Channel = (typeof CHANNELS)[number];

/** Who did something, on whose authority, and by which way in. */
export interface Origin {
  actor: string;
  authority: Authority;
  channel: Channel;
  /** The name of the key that established the person's authority. */
  key?: string;
  /** The job that it was part of. */
  correlation?: string;
}

/** One type of event: the shape of its data and the names of its texts. */
export interface EventType<Data = unknown, TextName extends string = string> {
  type: string;
  version: number;
  data: z.ZodType<Data>;
  texts: readonly TextName[];
  /** The shapes of its data in earlier releases, from version 1 on. */
  earlier: readonly EarlierVersion[];
}

/** The fields from which an event's id is computed. */
export interface Envelope<Data = unknown> extends Origin {
  version: number;
  type: string;
  stream: string;
  at: string;
  parents: string[];
  data: Data;
  /** Each text's salted digest, by name. */
  texts: Record<string, string>;
}

/** An event as projectors see it, with its texts in place of their digests. */
export interface LoggedEvent<Data = unknown, TextName extends string = string> extends Omit<
  Envelope<Data>,
  'texts'
> {
  id: string;
  depth: number;
  texts: Record<TextName, string>;
}

/** Filled as events are defined, so that whoever reads one needs no list of them. */
const earlierByType = new Map<string, readonly EarlierVersion[]>();

export function earlierVersionsOf(type: string): readonly EarlierVersion[] {
  return earlierByType.get(type) ?? [];
}

export function defineEvent<Data, const TextName extends string = never>(
  type: string,
  data: z.ZodType<Data>,
  texts: readonly TextName[] = [],
  earlier: readonly EarlierVersion[] = [],
): EventType<Data, TextName> {
  earlierByType.set(type, earlier);
  return { type, version: earlier.length + 1, data, texts, earlier };
}

/** `defineEvent` for the types whose data a chart has already declared. */
export function eventsOfChart<Schemas extends Record<string, z.ZodType>>(
  schemas: Schemas,
  earlier: Partial<Record<keyof Schemas, EarlierVersion[]>> = {},
) {
  return <Type extends keyof Schemas & string, const TextName extends string = never>(
    type: Type,
    texts: readonly TextName[] = [],
  ): EventType<z.infer<Schemas[Type]>, TextName> =>
    defineEvent(type, schemas[type] as z.ZodType<z.infer<Schemas[Type]>>, texts, earlier[type]);
}

/** The event types that a module exports. */
export function eventTypesIn(module: Record<string, unknown>): EventType[] {
  return Object.values(module).filter(
    (value): value is EventType => value instanceof Object && 'texts' in value,
  );
}

export type StreamKind = 'problem' | 'job' | 'record' | 'log';

export function streamOf(kind: StreamKind, uid: string): string {
  return `${kind}:${uid}`;
}

/** A `StreamKind`, unless the event is one that no release has written. */
export function kindOf({ stream }: { stream: string }): string {
  return stream.slice(0, Math.max(0, stream.indexOf(':')));
}

/** The uid of the problem, job, record or work log whose stream an event is in. */
export function subjectOf(event: { stream: string }): string {
  return event.stream.slice(event.stream.indexOf(':') + 1);
}
