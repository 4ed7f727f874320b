import type { Chart, ChartState } from '@/machines/chart';
import { kindOf, type EventType, type LoggedEvent, type StreamKind } from './event';
import type { Rows } from './rows';

/** The charts' states after the event that is being projected. */
export type StateOf = <State extends ChartState>(chart: Chart<State>) => Promise<State>;

type Project<Event> = (db: Rows, event: Event, stateOf: StateOf) => Promise<unknown>;

export interface Projector {
  type: string;
  project: Project<LoggedEvent>;
}

/** The transaction that brings a ledger of an earlier format up to date. */
export interface Upgrading {
  rows: Rows;
  append: <Data>(
    eventType: EventType<Data, never>,
    draft: { stream: string; data: Data; local: object },
  ) => Promise<unknown>;
}

/** A stream that copies of the ledger have written side by side, in the order of the fold. */
export interface Fork {
  /** Without their texts. */
  events: LoggedEvent[];
  textsOf: (event: { id: string }) => Record<string, string>;
}

export interface Judgement {
  /** The ids of the events that the fold is to treat as refused. */
  overruled: Set<string>;
  /** After the fold, with the ids of the events that it did not apply. */
  record: (db: Rows, stream: string, notApplied: Set<string>) => Promise<void>;
}

/**
 * What one feature makes of the log. A projector writes only rows of the event's own stream, and
 * reads nothing but the event, those rows and the charts: no clock, file, setting or parser.
 */
export interface Projection {
  stream: StreamKind;
  /** Every type of event that the feature writes. An arriving event must be one of these. */
  events: EventType[];
  charts?: Chart[];
  projectors: Projector[];
  /** For an event from another copy, or overtaken by one, that a chart refuses in the fold. */
  whenRefused?: Projector[];
  /** Before a stream with a fork is folded, which is then always from its start. */
  judge?: (fork: Fork) => Judgement;
  /** After a stream, or its end, has been folded. Not after an `append`. */
  afterFold?: (db: Rows, stream: string) => Promise<void>;
  /** Runs last, after each event of the stream, whatever its type. */
  afterEach?: Project<LoggedEvent>;
  /**
   * For columns that each event would overwrite, and that no projector reads. It runs once, for the
   * last event that an `append` or a fold has applied.
   */
  afterLast?: Project<LoggedEvent>;
  /**
   * Takes back a stream's last events, never its first, to be folded again among arrivals. Without
   * it the whole stream is refolded. Only for a kind of stream that applies every event.
   */
  rewind?: (db: Rows, subject: string, eventIds: string[]) => Promise<void>;
  /** Once an upgrade has made the rows again: for what the earlier format kept in another way. */
  afterUpgrade?: (upgrading: Upgrading) => Promise<void>;
  /** Before a refold, removes the rows of one problem or job; without a `subject`, all rows. */
  clear: (db: Rows, subject: string | undefined) => Promise<unknown>;
}

/** For events that make no rows. They must still be known when they arrive from another copy. */
export function withoutRows(stream: StreamKind, events: EventType[]): Projection {
  return { stream, events, projectors: [], clear: () => Promise.resolve() };
}

export function projectionsOf(projections: Projection[], stream: string): Projection[] {
  const kind = kindOf({ stream });
  return projections.filter((each) => each.stream === kind);
}

export function typeOf(projections: Projection[], type: string): EventType | undefined {
  for (const { events } of projections) {
    const eventType = events.find((each) => each.type === type);
    if (eventType) return eventType;
  }
  return undefined;
}

export function on<Data, TextName extends string>(
  eventType: EventType<Data, TextName>,
  project: Project<LoggedEvent<Data, TextName>>,
): Projector {
  return { type: eventType.type, project: project as Project<LoggedEvent> };
}
