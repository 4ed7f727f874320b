import { callTRPCProcedure, TRPCError } from '@trpc/server';
import { Mutex } from 'async-mutex';
import type { Project } from '@/server/config/project';
import { lapseOverdueQuestions } from '@/server/rounds/deadline/lapse';
import { visitProjectLedger, type VisitedLedger } from '@/server/project-ledger';
import { createContext } from '@/server/trpc/context';
import { ledgerErrorOf } from '@/server/trpc/errors';
import { appRouter } from '@/server/trpc/router';
import type { Call } from './api';

/** The router in this process, on a ledger that is opened at the first call. */
export class InProcess {
  readonly #opening = new Mutex();
  #ledger: VisitedLedger | undefined;

  constructor(
    private readonly project: Project,
    private readonly onBackupError: (error: unknown) => void,
  ) {}

  async call(
    caller: { channel: 'cli' | 'mcp'; key?: string; onlyReads?: boolean },
    call: Call,
  ): Promise<unknown> {
    const ledger = await this.#open();
    const ctx = await createContext(ledger, caller);

    // With no server there is no timer. If this fails, as in a sandbox, the next call tries again.
    await lapseOverdueQuestions(ledger).catch(() => undefined);
    // Nor does anything else notice that a command was killed, whose job would be shown as running.
    if (call.type === 'query') await ledger.jobs.recoverInSight().catch(() => undefined);

    try {
      const output: unknown = await callTRPCProcedure({
        router: appRouter,
        ctx,
        type: call.type,
        path: call.path,
        getRawInput: () => Promise.resolve(asOverHttp(call.input)),
        signal: call.signal,
        batchIndex: 0,
      });
      return asOverHttp(output);
    } catch (error) {
      throw error instanceof TRPCError ? (ledgerErrorOf(error) ?? error.cause ?? error) : error;
    }
  }

  jobIds(): string[] {
    return this.#ledger?.jobs.ownIds() ?? [];
  }

  async idle(): Promise<void> {
    await this.#ledger?.jobs.idle();
  }

  close(): Promise<void> {
    return this.#opening.runExclusive(() => this.#release());
  }

  #open(): Promise<VisitedLedger> {
    return this.#opening.runExclusive(async () => {
      // A process that lives long, as an MCP server does, may see the file restored or removed.
      if (this.#ledger?.isReplaced()) await this.#release();

      this.#ledger ??= await visitProjectLedger(this.project, this.onBackupError);
      return this.#ledger;
    });
  }

  async #release(): Promise<void> {
    const ledger = this.#ledger;
    this.#ledger = undefined;
    await ledger?.close();
  }
}

function asOverHttp(value: unknown): unknown {
  return value === undefined ? undefined : JSON.parse(JSON.stringify(value));
}
