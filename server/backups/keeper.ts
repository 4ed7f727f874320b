import { Mutex } from 'async-mutex';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { checkLedgerFile } from '@/server/store/health';
import { Database } from '@/server/store/sqlite/database';
import type { Store } from '@/server/store/store';
import { inodeOf, listBackups, type BackupReason } from './catalogue';
import { eventsIn } from './condition';
import { takeBackup } from './take';

const POLL_MS = 1_000;
const CHANGE_INTERVAL_MS = 60_000;

/** Backs an open ledger up: after an approval, as any process changes it, and at the end. */
export class BackupKeeper {
  /** Resolves if the ledger's file is removed or replaced, as by `git clean -fdx`. */
  readonly lost: Promise<void>;

  readonly #turn = new Mutex();
  readonly #inode: bigint | undefined;
  /** A file that is removed can still be read through a connection that was open before. */
  readonly #lifeline: Database;
  readonly #timer: NodeJS.Timeout;
  #reportLoss = (): void => undefined;
  #savedEvents: number;
  #nextChangeBackupAt = 0;

  constructor(
    private readonly project: Project,
    store: Pick<Store, 'onAppend'>,
    private readonly onError: (error: unknown) => void,
  ) {
    this.lost = new Promise((resolve) => (this.#reportLoss = resolve));
    this.#inode = inodeOf(project.ledgerFile);
    this.#lifeline = new Database(project.ledgerFile, { fileMustExist: true });

    // The first read opens the write-ahead log too.
    this.#events();

    const [newest] = listBackups(project);
    this.#savedEvents = newest ? eventsIn(checkLedgerFile(newest.file, { thorough: false })) : 0;

    this.#timer = setInterval(() => this.#poll(), POLL_MS).unref();
    store.onAppend((events) => {
      if (events.some(({ type }) => type === 'problem.approved')) void this.#backUp('approval');
    });
  }

  /** Call it after the last write. Throws if the ledger's file is gone, once it has been saved. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#backUp('shutdown');
    this.#lifeline.close();
    if (!this.#isLost()) return;

    throw new LedgerError(
      'storage_failed',
      `The ledger at ${this.project.ledgerFile} was removed or replaced while it was open.`,
      `Bring it back from its latest backup: ${shownCommand(this.project, 'restore')}`,
    );
  }

  #poll(): void {
    if (this.#isLost()) this.#reportLoss();
    else if (Date.now() >= this.#nextChangeBackupAt) void this.#backUp('change');
  }

  /** A failure is reported and never thrown: the work that it would have copied is safe. */
  #backUp(reason: BackupReason): Promise<void> {
    return this.#turn.runExclusive(async () => {
      try {
        if (this.#events() === this.#savedEvents) return;
        this.#postponeChangeBackup();

        const rescue = this.#isLost() ? (to: string) => this.#lifeline.backup(to) : undefined;
        this.#savedEvents = (await takeBackup(this.project, reason, rescue)).events;
      } catch (error) {
        this.#postponeChangeBackup();
        this.onError(error);
      }
    });
  }

  #postponeChangeBackup(): void {
    this.#nextChangeBackupAt = Date.now() + CHANGE_INTERVAL_MS;
  }

  #events(): number {
    return this.#lifeline
      .prepare('SELECT coalesce(max(seq), 0) FROM Event')
      .pluck()
      .get() as number;
  }

  #isLost(): boolean {
    return inodeOf(this.project.ledgerFile) !== this.#inode;
  }
}
