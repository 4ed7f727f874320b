import { until, type Child } from './child';
import type { Trial } from './trial';

export const SERVE = ['serve', '--port', '0', '--no-browser'];

export interface Server {
  process: Child;
  /** Undefined if it ended before it listened. */
  url: string | undefined;
}

export async function tryToServe(trial: Trial): Promise<Server> {
  const process = trial.start(SERVE);

  for (;;) {
    const line = await process.nextLine();
    const url = line?.match(/^http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (url || line === undefined) return { process, url };
  }
}

export async function serve(trial: Trial): Promise<Server> {
  const server = await tryToServe(trial);
  if (server.url) return server;
  throw new Error(`The server did not start:\n${(await server.process.ended).stderr}`);
}

/** Whether a server would find nothing to do: no job is open, and no rounds or planned retry are due. */
export function isAtRest(trial: Trial): boolean {
  const open = `SELECT 1 FROM Job WHERE endedAt IS NULL
    UNION SELECT 1 FROM Problem WHERE roundsDueSince IS NOT NULL
    UNION SELECT 1 FROM QueuePause WHERE plan ->> 'state' = 'planned'`;
  return trial.rows(open).length === 0;
}

export async function windUpByServer(trial: Trial): Promise<void> {
  const server = await serve(trial);
  await until('the server has nothing left to do', () => isAtRest(trial));
  await server.process.kill('SIGTERM');
}

/** With no server running, the next command that reads the ledger does it. */
export async function windUp(trial: Trial): Promise<void> {
  if (trial.random.below(3) === 0) await windUpByServer(trial);
  else await trial.succeed(['status', '1']);
}
