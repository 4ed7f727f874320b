import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import type { Db } from '@/server/store/db';
import { subjectOf } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import { countPendingRedactions } from '@/server/store/tombstones';
import { countUnshared, readPosition, unsharedStreams } from './position';
import { describeSubjects } from './subjects';
import { readRemembered } from './target';

export interface SyncStatus {
  /** Null until a remote has answered. */
  remote: string | null;
  /** The ledger's name under refs/dlg/. */
  name: string | null;
  /** Whether the ledger has ever been on a remote. */
  isShared: boolean;
  /** Events that the remote lacked when it was last seen. */
  unpushed: number;
  lastExchangeAt: string | null;
  pendingRedactions: number;
  /** What stays true until the person acts, each with its command. */
  toDo: string[];
}

/** As of the last exchange. It asks neither git nor the network. */
export async function syncStatus(db: Db, project: Project): Promise<SyncStatus> {
  const { remote = null, name = null } = readRemembered(project);
  const { seenCommit, lastExchangeAt, holdsRedacted } = await readPosition(db);
  const pendingRedactions = await countPendingRedactions(db);

  const toDo = [
    pendingRedactions > 0 &&
      `Redactions from another copy that wait for you: ${pendingRedactions}. Confirm them with \`${shownCommand(project, 'redact', '--pending')}\`, or keep the text with --decline`,
    holdsRedacted &&
      `The remote’s history still holds text that has been redacted. Replace it with \`${shownCommand(project, 'push', '--replace')}\``,
  ].filter((line) => typeof line === 'string');

  return {
    remote,
    name,
    isShared: seenCommit !== null,
    unpushed: await countUnshared(db),
    lastExchangeAt,
    pendingRedactions,
    toDo,
  };
}

export interface Unpushed {
  /** Such as "2 problems and 1 work log". Empty if nothing is unpushed. */
  subjects: string;
  /** Those changed last. */
  problems: { id: number; title: string; events: number }[];
}

const MOST_PROBLEMS_LISTED = 8;

export async function describeUnpushed(db: Rows): Promise<Unpushed> {
  const streams = await unsharedStreams(db);
  const ofProblems = streams.filter(({ stream }) => stream.startsWith('problem:'));

  const problems: Unpushed['problems'] = [];
  for (const { stream, events } of ofProblems.slice(0, MOST_PROBLEMS_LISTED)) {
    const problem = await db.problem.findUnique({ where: { uid: subjectOf({ stream }) } });
    if (problem?.deletedWith === null)
      problems.push({ id: problem.number, title: problem.title, events });
  }
  return { subjects: describeSubjects(streams), problems };
}
