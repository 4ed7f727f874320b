import type { Project } from '@/server/config/project';
import type { Store } from '@/server/store/store';
import type { RunQueue } from './run-queue';
import type { HandlerOf } from './types';

/** What all the jobs of one process share. */
export interface Host {
  project: Project;
  store: Store;
  handlerOf: HandlerOf;
  queue: RunQueue;
  shutdown: AbortSignal;
}
