import { resolveImplementer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import type { JobCaller } from '@/server/jobs/caller';
import type { SendRequest } from './begin';
import type { Implementation } from './implement';
import { launcherEnvironment } from './launcher';
import { packParcel, requireShown } from './parcel';
import { finishInterruptedReverts } from './record-revert';

/** Has an agent implement the approved briefs. Without `agent`, that is the primary. */
export async function send(
  caller: JobCaller,
  request: SendRequest & { agent?: string; model?: string },
): Promise<{ jobId: string }> {
  const { project, store, jobs, origin } = caller;
  await finishInterruptedReverts(caller);

  const parcel = await store.read((db) => packParcel(db, request.problemIds));
  requireShown(parcel, request.digest);

  const agent = await resolveImplementer(project, request.agent, request.model);
  const env = await launcherEnvironment(project);
  const { workdir } = agent;
  const settings = { ...readSettings(project), workdir };

  return jobs.start<Implementation>(origin, {
    kind: 'implement',
    problems: parcel.items.map(({ problem }) => problem.uid),
    writesIn: workdir,
    input: { request, parcel, agent: { ...agent, env }, settings },
  });
}
