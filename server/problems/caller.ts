import type { Project } from '@/server/config/project';
import type { Origin } from '@/server/store/event';
import type { Store } from '@/server/store/store';

/** Who is acting, on which ledger. For commands that need more than one transaction, or files. */
export interface Caller {
  project: Project;
  store: Store;
  origin: Origin;
}
