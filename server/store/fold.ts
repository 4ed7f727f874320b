import type { Connection } from './connection';
import { subjectOf, type LoggedEvent } from './event';
import { Folding } from './folding';
import { FOLD_ORDER, toLoggedEvent } from './log';
import { projectionsOf, type Judgement, type Projection } from './projection';
import type { Rows } from './rows';
import { setAside } from './set-aside';
import { hasFork } from './sight';
import { indexingAfter } from './text-indexes';

/** An event without its texts, which are read one event at a time. */
interface Stored {
  event: LoggedEvent;
  seq: number;
  applied: boolean;
}

/** What a fold found. Folding never refuses: it counts an event as not applied, and goes on. */
export interface Verdict {
  id: string;
  applied: boolean;
  /** What the log said before. */
  wasApplied: boolean;
  isOverruled: boolean;
}

/** Makes every row and snapshot again from the log. */
export async function refoldAll(connection: Connection, projections: Projection[]): Promise<void> {
  const { rows } = connection;
  await rows.snapshot.deleteMany();
  await rows.head.deleteMany();

  await indexingAfter(connection, async () => {
    for (const projection of projections) await projection.clear(rows, undefined);

    for await (const stream of eachStream(connection, 'Making the rows again')) {
      await markApplied(rows, await foldAfresh(connection, projections, stream));
    }
  });
}

export async function refoldStreams(
  connection: Connection,
  projections: Projection[],
  streams: Iterable<string>,
): Promise<void> {
  for (const stream of new Set(streams)) {
    await clearStream(connection.rows, projections, stream);
    await markApplied(connection.rows, await foldAfresh(connection, projections, stream));
  }
}

/**
 * Brings a stream's rows up to date with the events that came after `lastSeq`. Only those are
 * folded, unless they may change what came before. Returns how many the charts now refuse.
 */
export async function foldArrivals(
  connection: Connection,
  projections: Projection[],
  stream: string,
  lastSeq: number,
): Promise<number> {
  const { rows } = connection;
  if (await foldEnd(connection, projections, stream, lastSeq)) return 0;

  const history = await historyOf(rows, stream);
  const known = history.filter(({ seq }) => seq <= lastSeq);

  const isContinued =
    known.length === 0 ||
    (!hasFork(history.map(({ event }) => event)) &&
      (await hasCurrentSnapshots(rows, projections, stream)));
  if (!isContinued) await clearStream(rows, projections, stream);

  const start = isContinued ? known.length : 0;
  const verdicts = await foldFrom(connection, projections, stream, history, start);
  await markApplied(rows, verdicts);
  return verdicts.filter((each) => each.wasApplied && !each.applied && !each.isOverruled).length;
}

/** Makes the rows, snapshots and heads of a stream that has none. It leaves the log as it is. */
export async function foldAfresh(
  connection: Connection,
  projections: Projection[],
  stream: string,
): Promise<Verdict[]> {
  return foldFrom(connection, projections, stream, await historyOf(connection.rows, stream), 0);
}

/** Read from the log, and not from its heads, which a rebuild may have to repair. */
export async function* eachStream(connection: Connection, doing: string): AsyncGenerator<string> {
  const streams = connection
    .prepare<string>('SELECT DISTINCT stream FROM Event ORDER BY stream')
    .pluck()
    .all();

  for (const [done, stream] of streams.entries()) {
    await connection.pace?.step(doing, done, streams.length);
    yield stream;
  }
}

/** Reads and folds only from the first arrival on. False if the stream cannot be rewound there. */
async function foldEnd(
  connection: Connection,
  projections: Projection[],
  stream: string,
  lastSeq: number,
): Promise<boolean> {
  const { rows } = connection;
  const rewinds = projectionsOf(projections, stream).map(({ rewind }) => rewind);
  if (!rewinds.every((rewind) => rewind !== undefined)) return false;

  const depth = connection
    .prepare<number>('SELECT min(+depth) FROM Event WHERE stream = ? AND seq > ?')
    .pluck()
    .get(stream, lastSeq);
  if (depth === 1) return false;

  const end = await historyOf(rows, stream, depth);
  const overtaken = end.filter(({ seq }) => seq <= lastSeq).map(({ event }) => event.id);
  for (const rewind of rewinds) await rewind(rows, subjectOf({ stream }), overtaken);

  const events = end.map(({ event }) => event);
  const folding = new Folding(rows, projections, stream);
  for (const event of events) await folding.replay(withTexts(connection, event));
  await folding.finish();

  const replaced = events.flatMap(({ id, parents }) => [id, ...parents]);
  await rows.head.deleteMany({ where: { stream, eventId: { in: replaced } } });
  await addHeads(rows, stream, events);
  return true;
}

async function foldFrom(
  connection: Connection,
  projections: Projection[],
  stream: string,
  history: Stored[],
  start: number,
): Promise<Verdict[]> {
  const events = history.map(({ event }) => event);
  const passedOver = setAside(events);
  const judgements = judgementsOf(connection, projectionsOf(projections, stream), events);
  const folding = new Folding(connection.rows, projections, stream);
  const verdicts: Verdict[] = [];

  for (const { event, applied: wasApplied } of history.slice(start)) {
    await connection.pace?.tick();
    const { id } = event;
    const isOverruled = judgements.some(({ overruled }) => overruled.has(id));
    const applied =
      !passedOver.has(id) && (await folding.replay(withTexts(connection, event), isOverruled));
    verdicts.push({ id, applied, wasApplied, isOverruled });
  }
  await folding.finish();

  const notApplied = new Set(verdicts.filter(({ applied }) => !applied).map(({ id }) => id));
  for (const { record } of judgements) await record(connection.rows, stream, notApplied);

  await connection.rows.head.deleteMany({ where: { stream } });
  await addHeads(connection.rows, stream, events);
  return verdicts;
}

function judgementsOf(
  connection: Connection,
  own: Projection[],
  events: LoggedEvent[],
): Judgement[] {
  if (!hasFork(events)) return [];
  const fork = { events, textsOf: ({ id }: { id: string }) => textsOf(connection, id) };
  return own.flatMap(({ judge }) => judge?.(fork) ?? []);
}

async function addHeads(rows: Rows, stream: string, events: LoggedEvent[]): Promise<void> {
  const parents = new Set(events.flatMap((event) => event.parents));
  const heads = events.filter(({ id }) => !parents.has(id));
  await rows.head.createMany({
    data: heads.map(({ id, depth }) => ({ stream, eventId: id, depth })),
  });
}

async function historyOf(rows: Rows, stream: string, fromDepth = 1): Promise<Stored[]> {
  const where = { stream, depth: { gte: fromDepth } };
  const found = await rows.event.findMany({ where, orderBy: FOLD_ORDER });
  return found.map((row) => ({ event: toLoggedEvent(row), seq: row.seq, applied: row.applied }));
}

function withTexts(connection: Connection, event: LoggedEvent): LoggedEvent {
  return { ...event, texts: textsOf(connection, event.id) };
}

function textsOf(connection: Connection, eventId: string): Record<string, string> {
  const texts = connection
    .prepare<[string, string]>('SELECT name, body FROM Text WHERE eventId = ?')
    .raw()
    .all(eventId);
  return Object.fromEntries(texts);
}

async function hasCurrentSnapshots(
  rows: Rows,
  projections: Projection[],
  stream: string,
): Promise<boolean> {
  const charts = projectionsOf(projections, stream).flatMap((each) => each.charts ?? []);
  const snapshots = await rows.snapshot.findMany({ where: { stream } });
  return snapshots.every(({ chart, version }) =>
    charts.some((each) => each.name === chart && each.version === version),
  );
}

async function markApplied(rows: Rows, verdicts: Verdict[]): Promise<void> {
  for (const { id, applied, wasApplied } of verdicts) {
    if (applied !== wasApplied) await rows.event.updateMany({ where: { id }, data: { applied } });
  }
}

async function clearStream(rows: Rows, projections: Projection[], stream: string): Promise<void> {
  await rows.snapshot.deleteMany({ where: { stream } });
  for (const projection of projectionsOf(projections, stream)) {
    await projection.clear(rows, subjectOf({ stream }));
  }
}
