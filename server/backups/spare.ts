import { chmodSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { CACHE_SIZE } from '@/server/store/pragmas';
import { BUSY_TIMEOUT_MS } from '@/server/store/patience';
import { checkLedgerFile } from '@/server/store/health';
import { applyMissing, MIGRATIONS } from '@/server/store/migrations';
import { Database } from '@/server/store/sqlite/database';
import { isBusy } from '@/server/store/sqlite/error';
import { isDamage } from '@/server/store/storage-errors';
import type { Tip } from '@/server/store/tips';
import { inodeOf, partedSpareFileFor, spareFileOf, withCompanions } from './catalogue';
import { copyAfter, copyDeclines, copyRedacted, emptySpare, lacksLocalRows } from './spare-rows';

const FEW_EVENTS = 200;

/**
 * A second copy of the log, outside the project, which takes each event as it is written. It is a
 * ledger file without projections, so it is checked, restored and migrated as any backup is.
 */
export class Spare {
  /** The ledger, with the spare attached. It outlasts the removal of the ledger's file. */
  readonly #db: Database;
  readonly #ledgerInode: bigint | undefined;
  readonly #file: string;
  #attachedInode: bigint | undefined;

  constructor(private readonly project: Project) {
    this.#file = spareFileOf(project);
    this.#db = new Database(project.ledgerFile, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
    this.#ledgerInode = inodeOf(project.ledgerFile);
    // The first read opens the write-ahead log, which must be this file's.
    this.#db.pragma('schema_version');
  }

  /** Costs as much as the events that the spare lacks, unless there has been a redaction. */
  catchUp({ afterRedaction = false } = {}): void {
    try {
      this.#catchUp(afterRedaction);
    } catch (error) {
      // The damage may be the ledger's, and then the spare is what saves it.
      if (!isDamage(error) || !this.retireIfDamaged()) throw error;
      this.#catchUp(afterRedaction);
    }
  }

  /** Whether catching up would take long, because the spare is far behind or locked. */
  isOccupied(): boolean {
    try {
      this.#db.pragma('busy_timeout = 0');
      if (!this.#attach()) return false;
      const lacking = (this.#tipOf('main')?.seq ?? 0) - (this.#tipOf('spare')?.seq ?? 0);
      if (lacking > FEW_EVENTS) return true;

      this.#db.transaction(() => this.#lock());
      return false;
    } catch (error) {
      // Any other fault is met again by catching up, which reports it.
      return isBusy(error);
    } finally {
      this.#db.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  retireIfDamaged(): boolean {
    if (checkLedgerFile(this.#file).state !== 'damaged') return false;

    this.#detach();
    const parted = partedSpareFileFor(this.project);
    for (const file of withCompanions(this.#file)) {
      renameSync(file, parted + file.slice(this.#file.length));
    }
    return true;
  }

  close(): void {
    this.#db.close();
  }

  #catchUp(afterRedaction: boolean): void {
    if (!this.#attach()) return;
    const hasEveryEvent = this.#tipOf('spare')?.chain === this.#tipOf('main')?.chain;
    if (!afterRedaction && hasEveryEvent && !lacksLocalRows(this.#db)) return;

    this.#db.transaction(() => {
      this.#lock();

      const tip = this.#tipOf('spare');
      if (tip && !this.#ledgerHolds(tip)) return this.#startOver();

      const hasTombstones = copyAfter(this.#db, tip?.seq ?? 0);
      if (hasTombstones || afterRedaction) copyRedacted(this.#db);
      copyDeclines(this.#db);
    });
  }

  /** A write comes first in a transaction, so that only the spare is locked, and before anything is read. */
  #lock(): void {
    this.#db.exec('INSERT OR IGNORE INTO spare.PendingRebuild (format) VALUES (0)');
  }

  /** The ledger was cut off or swapped. What only the spare has is kept among the backups. */
  #startOver(): void {
    if (this.#isLedgerGone()) return;
    emptySpare(this.#db);
    copyAfter(this.#db, 0);

    // Until this commits, another connection sees the spare as it was.
    const parted = partedSpareFileFor(this.project);
    const before = new Database(this.#file, { fileMustExist: true });
    try {
      before.prepare('VACUUM INTO ?').run(`${parted}.partial`);
    } finally {
      before.close();
    }
    chmodSync(`${parted}.partial`, 0o600);
    renameSync(`${parted}.partial`, parted);
  }

  /** False if there is nothing to keep, or the spare now belongs to another ledger. */
  #attach(): boolean {
    if (this.#attachedInode !== undefined && this.#attachedInode === inodeOf(this.#file))
      return true;

    this.#detach();
    if (this.#isLedgerGone() || !this.#tipOf('main')) return false;
    if (!existsSync(this.#file)) this.#bringUpToDate();

    this.#db.attach(this.#file, 'spare');
    this.#attachedInode = inodeOf(this.#file);
    if (this.#db.pragma('spare.user_version') !== MIGRATIONS.length) {
      this.#detach();
      this.#bringUpToDate();
      return this.#attach();
    }
    // A power cut may take its latest events, but the ledger has those on the disk.
    this.#db.pragma('spare.synchronous = NORMAL');
    // For the indexes, when an import has brought many events at once.
    for (const schema of ['main', 'spare']) this.#db.pragma(`${schema}.cache_size = ${CACHE_SIZE}`);
    return true;
  }

  #detach(): void {
    if (this.#attachedInode !== undefined) this.#db.exec('DETACH spare');
    this.#attachedInode = undefined;
  }

  #bringUpToDate(): void {
    mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
    const spare = new Database(this.#file, { timeout: BUSY_TIMEOUT_MS });
    try {
      chmodSync(this.#file, 0o600);
      spare.pragma('journal_mode = WAL');
      applyMissing(spare, MIGRATIONS);
    } finally {
      spare.close();
    }
  }

  #tipOf(schema: 'main' | 'spare'): Tip | undefined {
    return this.#db
      .prepare<[], Tip>(`SELECT seq, chain FROM ${schema}.Event ORDER BY seq DESC LIMIT 1`)
      .get();
  }

  #ledgerHolds({ seq, chain }: Tip): boolean {
    return (
      this.#db.prepare('SELECT chain FROM main.Event WHERE seq = ?').pluck().get(seq) === chain
    );
  }

  #isLedgerGone(): boolean {
    return inodeOf(this.project.ledgerFile) !== this.#ledgerInode;
  }
}
