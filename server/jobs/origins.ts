import type { Origin } from '@/server/store/event';

/** For what a job writes itself. */
export function jobOrigin(jobUid: string): Origin {
  return { actor: 'dlg', authority: 'dlg', channel: 'job', correlation: jobUid };
}

/** For what one of a job's agents said. */
export function agentOrigin(jobUid: string, agentName: string): Origin {
  return { actor: agentName, authority: 'agent', channel: 'job', correlation: jobUid };
}
