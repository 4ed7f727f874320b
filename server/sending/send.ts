import { resolveImplementer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { requireNoClaimOfOthers } from '@/server/copies/by-hand-claims';
import { realFolder } from '@/server/folders';
import type { JobCaller } from '@/server/jobs/caller';
import type { Assignment, Implementation } from './implement';
import { launcherEnvironment, withLedgerWritable } from './launcher';
import { packParcel, requireShown } from './parcel';
import { finishInterruptedMerges } from './record-merge';

/** Has an agent implement the approved briefs. Without `agent`, that is the primary. */
export async function send(
  caller: JobCaller,
  request: Assignment['request'] & { agent?: string; model?: string },
): Promise<{ jobId: string }> {
  const { project, store, jobs, origin } = caller;
  await finishInterruptedMerges(caller);

  const parcel = await store.read((db) => packParcel(db, request.problemIds));
  requireShown(parcel, request.digest);

  const agent = await resolveImplementer(project, request.agent, request.model);
  const env = await launcherEnvironment(project);
  const { workdir } = agent;
  await requireNoClaimOfOthers(project, realFolder(workdir));
  const settings = { ...readSettings(project), workdir };

  return jobs.start<Implementation>(origin, {
    kind: 'implement',
    problems: parcel.items.map(({ problem }) => problem.uid),
    writesIn: workdir,
    toRepeat: request,
    input: {
      request,
      parcel,
      agent: { ...agent, argv: withLedgerWritable(agent, project), env },
      settings,
    },
  });
}
