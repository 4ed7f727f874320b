import { headFileOf, readKeptHead } from '@/server/backups/kept-head';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';
import { faultOfLog, faultOfTail } from '@/server/store/check-log';
import type { Connection } from '@/server/store/connection';
import type { Pace } from '@/server/store/pace';
import { explainStorageError } from '@/server/store/storage-errors';
import type { Store } from '@/server/store/store';
import { faultOfFold } from './check-fold';
import { nothingChecked, type Checked, type Finding, type Verification } from './result';
import { onScratch } from './scratch';

// The two halves of verifying. Each reads one moment of the ledger, so they can run side by side.

export interface Inspection {
  finding: Finding | null;
  checked: Checked;
}

export type LogInspection = Inspection & Pick<Verification, 'head'>;

/** SQLite's codes for a file that is damaged, or has lost a table or a column. */
const SIGNS_OF_DAMAGE = /^SQLITE_(CORRUPT|NOTADB|ERROR)/;

/** The file, the log's hashes, and its kept head. `heed` throws to stop. */
export async function inspectLog(project: Project, heed?: () => void): Promise<LogInspection> {
  // Read before the log is, or a head that moved meanwhile would look like a cut.
  const kept = readKeptHead(project);
  if (kept === 'damaged') {
    return { finding: damagedHead(project), checked: nothingChecked(), head: null };
  }

  const head = typeof kept === 'string' ? null : kept;
  const inspection = await inspect(project, (scratch, checked) => {
    const damage = damageOf(scratch);
    if (damage) return damaged(project, damage);

    const inLog = faultOfLog(scratch, checked, heed);
    if (inLog) return { kind: 'log', cause: inLog };

    const inTail = head && faultOfTail(scratch, head, checked.events);
    return inTail ? { kind: 'head', cause: inTail } : null;
  });
  return { ...inspection, head };
}

/** All that is made from the log. What it finds means something only if the log is sound. */
export function inspectFold(project: Project, { projections, pace }: Store): Promise<Inspection> {
  return inspect(project, (scratch, checked) => faultOfFold(scratch, projections, checked), pace);
}

async function inspect(
  project: Project,
  check: (scratch: Connection, checked: Checked) => Finding | null | Promise<Finding | null>,
  pace?: Pace,
): Promise<Inspection> {
  const checked = nothingChecked();
  try {
    const finding = await onScratch(
      project.ledgerFile,
      async (scratch) => check(scratch, checked),
      pace,
    );
    return { finding, checked };
  } catch (error) {
    const { code = '' } = error as { code?: string };
    if (SIGNS_OF_DAMAGE.test(code)) return { finding: damaged(project, messageOf(error)), checked };
    if (code === 'SQLITE_FULL') throw noRoomToVerify(error);
    throw explainStorageError(error, project.ledgerFile);
  }
}

/** Nothing is written to the ledger, so it is the scratch copy that has found no room. */
function noRoomToVerify(cause: unknown): LedgerError {
  return new LedgerError(
    'storage_failed',
    'The ledger could not be checked: that takes a temporary copy, whose disk is full.',
    'Free some space there, or set TMPDIR to a folder on another disk, and try again.',
    { cause },
  );
}

/** Table by table, because a full-text index is checked apart: a rebuild can repair that. */
function damageOf(scratch: Connection): string | undefined {
  return scratch
    .prepare<string>(
      `SELECT verdict.integrity_check
       FROM pragma_table_list AS listed, pragma_integrity_check(listed.name, 'ledger') AS verdict
       WHERE listed.schema = 'ledger' AND listed.type = 'table' AND verdict.integrity_check <> 'ok'`,
    )
    .pluck()
    .get();
}

function damaged({ ledgerFile }: Project, detail: string): Finding {
  return { kind: 'file', cause: `The ledger at ${ledgerFile} is damaged (${detail}).` };
}

function damagedHead(project: Project): Finding {
  return {
    kind: 'head',
    cause: `The kept head, ${headFileOf(project)}, is damaged.`,
    fix: 'Remove that file. A new head is then kept, which cannot reveal an earlier cut.',
  };
}
