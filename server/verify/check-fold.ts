import { messageOf } from '@/server/errors';
import type { Connection } from '@/server/store/connection';
import { eachStream, foldAfresh } from '@/server/store/fold';
import type { Projection } from '@/server/store/projection';
import { isStorageError } from '@/server/store/storage-errors';
import { dropTriggers, textIndexesOf, type TextIndex } from '@/server/store/text-indexes';
import { nameOf } from '@/server/store/check-log';
import { faultOfTable, forgiveSnapshots } from './check-rows';
import type { Checked, Finding } from './result';
import { copyTable, projectedTables, tablesOfType } from './tables';

/** Refolds every stream on the scratch, and compares all that comes of it with the ledger. */
export async function faultOfFold(
  scratch: Connection,
  projections: Projection[],
  checked: Checked,
): Promise<Finding | null> {
  const indexes = textIndexesOf(scratch);
  dropTriggers(scratch, indexes);
  // Numbers depend on what this copy had when each thing arrived, so no fold makes them again.
  copyTable(scratch, 'Numbering');

  for await (const stream of eachStream(scratch, 'Replaying the log')) {
    const fault = await faultOfStream(scratch, projections, stream);
    if (fault) return fault;
    checked.streams += 1;
  }

  forgiveSnapshots(scratch);
  for (const table of projectedTables(scratch)) {
    await scratch.pace?.step('Comparing the rows');
    const cause = faultOfTable(scratch, table, checked);
    if (cause) return { kind: 'projection', cause };
  }

  await scratch.pace?.step('Checking the search index');
  const stale = indexes.find((index) => !matchesItsRows(scratch, index));
  if (!stale) return null;
  return {
    kind: 'projection',
    cause: `The index ${stale.name} does not match the rows it covers.`,
  };
}

async function faultOfStream(
  scratch: Connection,
  projections: Projection[],
  stream: string,
): Promise<Finding | null> {
  try {
    const verdicts = await foldAfresh(scratch, projections, stream);
    const wrong = verdicts.find(({ applied, wasApplied }) => applied !== wasApplied);
    if (!wrong) return null;

    const event = await scratch.rows.event.findUniqueOrThrow({ where: { id: wrong.id } });
    const claim = wrong.applied
      ? 'is marked as not applied, but the machines take it'
      : 'is marked as applied, but the machines do not take it';
    return { kind: 'projection', cause: `${nameOf(event)} ${claim}.` };
  } catch (error) {
    if (isStorageError(error) || scratch.pace?.isStopped) throw error;
    return {
      kind: 'log',
      cause: `The events of ${stream} do not fit together (${messageOf(error)}).`,
    };
  }
}

/** SQLite's check takes the write lock, so it is made on a copy. */
function matchesItsRows(scratch: Connection, { name, triggers }: TextIndex): boolean {
  const ownTables = tablesOfType(scratch, 'shadow').filter((table) => table.startsWith(`${name}_`));
  for (const table of new Set([...triggers.map(({ table }) => table), ...ownTables])) {
    copyTable(scratch, table);
  }
  // Or the index would go by what it remembers of its tables.
  scratch.prepare('PRAGMA writable_schema = RESET').run();

  try {
    scratch
      .prepare(`INSERT INTO main."${name}" ("${name}", rank) VALUES ('integrity-check', 1)`)
      .run();
    return true;
  } catch (error) {
    if (/^SQLITE_(CORRUPT|ERROR)/.test((error as { code?: string }).code ?? '')) return false;
    throw error;
  }
}
