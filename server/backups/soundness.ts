import type { Project } from '@/server/config/project';
import { messageOf } from '@/server/errors';
import { faultOfLog } from '@/server/store/check-log';
import { Connection } from '@/server/store/connection';
import { checkLedgerFile } from '@/server/store/health';
import { holds, reading, tipOf } from '@/server/store/tips';
import { listBackups, spareOf, type Backup } from './catalogue';

/** The spare log, unless a backup has all of it: that needs no rebuilding. */
export function newestSoundBackup(project: Project): Backup | undefined {
  const backup = listBackups(project).find(({ file }) => isSound(file));
  const spare = spareOf(project);
  const tip = spare && tipOf(spare.file);
  if (!tip) return backup;

  // An older backup that reaches further has what the person gave up by going back in time.
  const serves =
    backup &&
    holds(backup.file, tip) === true &&
    (tipOf(backup.file)?.seq === tip.seq
      ? !isBehindLocally(backup.file, spare.file)
      : backup.takenAt > spare.takenAt);
  return !serves && isSound(spare.file) ? spare : backup;
}

/** Whether the spare log has taken a declined redaction or an exchange since, which add no event. */
function isBehindLocally(backup: string, spare: string): boolean {
  const measures = [
    'SELECT count(*) FROM LocalFacts',
    "SELECT coalesce(max(lastExchangeAt), '') FROM SyncPosition",
  ];
  const read = (file: string, sql: string): number | string =>
    reading(file, (db) => db.prepare(sql).pluck().get() as number | string);

  try {
    return measures.some((sql) => read(backup, sql) < read(spare, sql));
  } catch {
    // One of them is damaged, or of an older format. The spare log is checked before it is chosen.
    return true;
  }
}

/** It has events, SQLite can read every page, and every hash holds. */
export function isSound(file: string): boolean {
  const health = checkLedgerFile(file);
  return health.state === 'healthy' && health.events > 0 && faultOfHashes(file) === null;
}

/** The first event or text of a healthy file that is not as it was written. */
export function faultOfHashes(file: string): string | null {
  try {
    return reading(file, (db) => {
      if (db.pragma('user_version') === 1) {
        db.exec('CREATE TEMP VIEW Text AS SELECT *, NULL AS redactedBy FROM main.Text');
      }
      db.exec('BEGIN');
      return faultOfLog(new Connection(db), { events: 0, texts: 0, redactedTexts: 0 });
    });
  } catch (error) {
    return `Its log cannot be read (${messageOf(error)}).`;
  }
}
