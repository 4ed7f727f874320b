import { queryFile } from '@/server/testing/tables';
import type { Sandbox } from './sandbox';

/** In place of waiting for hours. */
export function letLimitsEnd({ project }: Sandbox) {
  const now = new Date().toISOString();
  queryFile(project.ledgerFile, `UPDATE QueuePause SET endsAt = '${now}' RETURNING runUid`);
}
