import { LedgerError } from '@/server/errors';
import { createApi, type Api, type Outputs } from './api';
import { requireDone } from './job-ending';
import { serverTransport } from './server-transport';

export { LedgerError, type ErrorCode } from '@/server/errors';
export type { Api, Inputs, Outputs } from './api';

export interface ConnectOptions {
  /** Any folder of the project. The default is the current one. */
  dir?: string;
  /** The default is DLG_KEY. Without a key, or with `null`, the script acts as an agent. */
  key?: string | null;
}

export interface Client {
  /** Every procedure. A query or mutation that is refused throws a `LedgerError`. */
  api: Api;
  /** Resolves when the job is done. Throws its error if it fails, or is cancelled or interrupted. */
  waitForJob: (
    job: { jobId: string },
    options?: { signal?: AbortSignal },
  ) => Promise<Outputs['jobs']['get']>;
}

/** Finds the project's running server. The client holds nothing open, so it needs no closing. */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  const { dir = process.cwd(), key = process.env.DLG_KEY } = options;
  const api = createApi(await serverTransport(dir, key || undefined));

  // Otherwise a revoked key would go unnoticed, while everything is recorded as an agent's.
  const { signedIn } = await api.ledger.info.query();
  if (key && !signedIn) {
    throw new LedgerError(
      'forbidden',
      'The key is unknown, expired, revoked or of another project.',
      'Make one in the project with `dlg keys create NAME`.',
    );
  }

  return {
    api,
    waitForJob: async ({ jobId }, waiting) =>
      requireDone(await api.jobs.wait.query({ jobId }, waiting)),
  };
}
