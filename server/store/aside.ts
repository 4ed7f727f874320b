import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { BUSY_TIMEOUT_MS } from './patience';
import source from './aside-worker.cjs?raw';
import { existing } from './sqlite/database';
import { driverFile } from './sqlite/driver';
import { named } from './sqlite/error';

type Task =
  | { name: 'check' }
  | { name: 'copy'; to: string }
  /** Runs the SQL in `after` first. */
  | { name: 'vacuum'; after: string; to: string };

type Answer = { result: unknown } | { fault: { message: string; errcode?: number } };

/** Work on every page of a file is done in a thread of its own, so that it holds up no request. */
export async function aside(file: string, task: Task): Promise<unknown> {
  const workerData = { driver: driverFile(), file: existing(file), timeout: BUSY_TIMEOUT_MS, task };

  const worker = new Worker(source, { eval: true, workerData, execArgv: [] });
  const [answer] = (await once(worker, 'message')) as [Answer];
  if ('result' in answer) return answer.result;

  throw named(Object.assign(new Error(), answer.fault));
}
