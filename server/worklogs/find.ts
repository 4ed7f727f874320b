import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { LogEntry, WorkLog } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { logUidOf } from './entry';
import { promisedLog } from './promised';

const MOST_LISTED = 10;

/** The project is for the commands that errors suggest. */
export interface Lookup {
  db: Rows;
  project: Project;
}

export async function findLog(db: Rows, slug: string): Promise<WorkLog | null> {
  return (
    (await db.workLog.findUnique({ where: { uid: logUidOf(slug) } })) ??
    // A redaction may have changed the slug that the log is listed under.
    (await db.workLog.findFirst({ where: { slug } })) ??
    promisedLog(db, slug)
  );
}

/** Without a slug: the one open log or, when none is open, the one log. */
export async function requireLog(lookup: Lookup, slug: string | undefined): Promise<WorkLog> {
  if (slug === undefined) return onlyLog(lookup);

  const log = await findLog(lookup.db, slug);
  if (log) return log;

  const { project } = lookup;
  throw new LedgerError(
    'not_found',
    `There is no work log called ${slug}.`,
    `List them with \`${shownCommand(project, 'log', 'list')}\`, or create it: ` +
      shownCommand(project, 'log', 'create', slug, '--scope', 'what it is for'),
  );
}

/** An entry's id says which log is meant, unless the same export was imported under two slugs. */
export async function requireLogOf(
  lookup: Lookup,
  slug: string | undefined,
  id: string | undefined,
): Promise<WorkLog> {
  if (slug !== undefined || id === undefined) return requireLog(lookup, slug);

  const copies = await lookup.db.logEntry.findMany({ where: { id }, select: { logUid: true } });
  const [first] = copies;
  if (!first) throw noEntry(id, 'any work log');
  if (copies.some(({ logUid }) => logUid !== first.logUid)) return onlyLog(lookup);
  return lookup.db.workLog.findUniqueOrThrow({ where: { uid: first.logUid } });
}

export async function requireEntry(db: Rows, log: WorkLog, id: string): Promise<LogEntry> {
  const entry = await db.logEntry.findFirst({
    where: { id, logUid: log.uid },
    orderBy: { position: 'asc' },
  });
  if (!entry) throw noEntry(id, `the work log ${log.slug}`);
  return entry;
}

export function noEntry(id: string, where: string): LedgerError {
  return new LedgerError(
    'not_found',
    `There is no entry ${id} in ${where}.`,
    'Use an id that a write, `tail` or `since` printed for that log.',
  );
}

async function onlyLog({ db, project }: Lookup): Promise<WorkLog> {
  const newest = { orderBy: { updatedAt: 'desc' }, take: MOST_LISTED + 1 } as const;
  const open = await db.workLog.findMany({ where: { ending: null }, ...newest });
  const candidates = open.length > 0 ? open : await db.workLog.findMany(newest);

  const [first] = candidates;
  if (!first) {
    const create = shownCommand(project, 'log', 'create', 'my-task', '--scope', 'what it is for');
    throw new LedgerError('not_found', 'There is no work log yet.', `Create one: ${create}`);
  }
  if (candidates.length === 1) return first;

  const slugs = candidates.slice(0, MOST_LISTED).map(({ slug }) => slug);
  const listed = slugs.join(', ') + (candidates.length > MOST_LISTED ? ' and more' : '');
  throw new LedgerError(
    'invalid_input',
    open.length > 0
      ? `Several work logs are open: ${listed}.`
      : `No work log is open. These are closed: ${listed}.`,
    `Name one, as in --ledger ${first.slug}`,
  );
}
