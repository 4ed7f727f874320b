import { listConflicts, type ConflictView } from '@/server/conflicts/conflicts';
import { LedgerError } from '@/server/errors';
import { untangle } from '@/server/problems/untangle';
import { streamOf } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction } from '@/server/store/store';
import type { Arrivals } from '@/server/store/union';
import { clipped } from '@/server/wording';
import { depthsOf } from './nesting';
import { windUpForeignWork } from './wind-up';

export interface Merge {
  eventsAdded: number;
  /** The problems that are new here, by number. */
  added: { uid: string; number: number; title: string }[];
  /** How many others gained events. */
  updated: number;
  warnings: string[];
}

/** The union with another copy of the ledger, and what must hold afterwards. It starts no job. */
export async function mergeEvents(tx: RowsTransaction, arrivals: Arrivals): Promise<Merge> {
  const overtakenBefore = await overtakenSendings(tx.rows);
  const conflictsBefore = new Set(
    (await listConflicts(tx.rows, tx.projections)).map(({ id }) => id),
  );
  const { streams, notApplied, added: eventsAdded } = await tx.union(arrivals);
  const isNew = new Map(streams.map((each) => [each.stream, each.isNew]));
  await requireNoWorkIn(tx.rows, isNew);
  const movedBack = await untangle(tx);

  const problems = await tx.rows.problem.findMany({
    select: { uid: true, number: true, title: true, parentUid: true },
    orderBy: { number: 'asc' },
  });
  const titles = new Map(problems.map(({ uid, title }) => [uid, title]));
  const parents = new Map(problems.map(({ uid, parentUid }) => [uid, parentUid]));
  depthsOf(parents, (uid) => `The problem “${titles.get(uid)}”`);

  const touched = problems.filter(({ uid }) => isNew.has(streamOf('problem', uid)));
  const added = touched.filter(({ uid }) => isNew.get(streamOf('problem', uid)));
  const interrupted = await windUpForeignWork(tx);
  const conflicts = (await listConflicts(tx.rows, tx.projections)).filter(
    ({ id }) => !conflictsBefore.has(id),
  );

  const overtaken = [...(await overtakenSendings(tx.rows))]
    .filter(([uid]) => !overtakenBefore.has(uid))
    .map(([, problemUid]) => problemUid);

  const warnings = [
    ...touched
      .filter(({ uid }) => overtaken.includes(uid))
      .map(
        ({ number }) =>
          `Problem #${number} was sent while another copy changed or sent its decision. That sending no longer counts. Its files stay as it left them, and can be reverted where it ran.`,
      ),
    ...problems
      .filter(({ uid }) => movedBack.includes(uid))
      .map(
        ({ number }) =>
          `The move of problem #${number} was undone. With another copy's changes, it put the problem inside itself or nested it too deep.`,
      ),
    ...conflicts.map(reportOf),
    notApplied > 0 &&
      conflicts.length === 0 &&
      `Events that are kept but not applied, because others overtook them: ${notApplied}.`,
    interrupted > 0 &&
      `Jobs that were under way at the source, and count as interrupted here: ${interrupted}.`,
  ].filter((warning) => warning !== false);

  return { eventsAdded, added, updated: touched.length - added.length, warnings };
}

function reportOf({ id, about, subjects, sides }: ConflictView): string {
  const isShared = ({ text }: { text: string }): boolean =>
    sides.every(({ words }) => words.some((each) => each.text === text));
  const shown = sides.flatMap(({ did, words, made }) => {
    const own = words.find((each) => !isShared(each))?.text.replaceAll(/\s+/g, ' ');
    const said = own ? `${did}, “${clipped(own, 120)}”` : did;
    return made ? `${made.arrived ? 'There' : 'Here'}: ${said}.` : [];
  });
  const names = subjects.map(({ label }) => label).join(', ');
  return `Conflict ${id} in ${names}: ${about} ${shown.join(' ')} Settle it in the workspace, or see \`dlg conflicts\`.`;
}

/** The uids of their problems, by their own. */
async function overtakenSendings(db: Rows): Promise<Map<string, string>> {
  const sendings = await db.sending.findMany({ where: { overtaken: true } });
  return new Map(sendings.map(({ uid, problemUid }) => [uid, problemUid]));
}

/** A job acts on the state that it started from, which a merge could pull from under it. */
async function requireNoWorkIn(db: Rows, streams: Map<string, unknown>): Promise<void> {
  for (const { jobUid } of await db.lease.findMany()) {
    const links = await db.jobProblem.findMany({ where: { jobUid } });
    const own = links.map(({ problemUid }) => streamOf('problem', problemUid));
    if (![streamOf('job', jobUid), ...own].some((stream) => streams.has(stream))) continue;

    throw new LedgerError(
      'busy',
      `Job ${jobUid} is working on a problem that this would change.`,
      'Nothing was changed. Wait for that job to end, or cancel it.',
    );
  }
}
