import { splitCommand } from '@/server/command-words';
import type { Agent } from '@/server/agents/types';
import { applyMerge } from '@/server/checkpoints/apply-merge';
import { planMerge } from '@/server/checkpoints/plan-merge';
import type { Settings } from '@/server/config/settings';
import { implementerInCopy } from '@/server/copies/agent-in-copy';
import { restoreKeptFiles } from '@/server/copies/kept-files';
import type { Copy } from '@/server/copies/layout';
import { prepareCopy } from '@/server/copies/prepare';
import { LedgerError } from '@/server/errors';
import type { RunningJob } from '@/server/jobs/types';
import { requireSending, type Batch } from './batch';
import { checkpointBefore, unprotected } from './changes';
import { factsOf } from './local-facts';

/** Where an implementation is made, and the agent as it runs there. */
export interface Site {
  agent: Agent;
  /** Null when that is the working directory itself. */
  copy: Copy | null;
  /** The sending whose unapplied result has been put into the copy, and so is part of this one's. */
  carries?: number;
}

interface Opening extends Site {
  settings: Settings;
  acceptNoRevert?: boolean;
  /** The sending whose work this one goes on from. */
  continues?: number;
}

/** Makes the site ready and takes its checkpoint. The caller holds the folder. */
export async function openSite(job: RunningJob, batch: Batch, opening: Opening): Promise<Site> {
  const { agent, copy, acceptNoRevert } = opening;
  const inCopy = copy && (await openCopy(job, batch, copy, opening));
  if (inCopy) return inCopy;

  job.setPhase('Taking a checkpoint');
  await checkpointBefore(job, batch, agent.workdir).catch(unprotected(acceptNoRevert));
  return { agent, copy: null };
}

async function openCopy(
  job: RunningJob,
  batch: Batch,
  copy: Copy,
  { settings, acceptNoRevert, continues, ...asked }: Opening,
): Promise<Site | null> {
  const { project, signal, setPhase: onProgress } = job;
  const excludes = settings.copy_excludes;
  const prepared = await prepareCopy(project, copy, { excludes, signal, onProgress }).catch(
    unprotected(acceptNoRevert),
  );
  if (!prepared) return null;

  const agent = await implementerInCopy(asked.agent, copy, project.root);
  if (settings.copy_setup_command) await setUp(job, settings.copy_setup_command, agent);

  job.setPhase('Taking a checkpoint');
  const taken = await checkpointBefore(job, batch, copy.of, prepared).catch(
    unprotected(acceptNoRevert),
  );
  if (taken === null) return null;

  const isCarried = continues !== undefined && (await bringIn(job, continues, copy, agent.workdir));
  return { agent, copy, carries: isCarried ? continues : undefined };
}

async function setUp(job: RunningJob, command: string, place: Agent): Promise<void> {
  job.setPhase('Setting up the private copy');
  job.print(`$ ${command}\n`);

  const { passed } = await job.runCheck(splitCommand(command), place);
  job.signal.throwIfAborted();
  if (passed) return;

  throw new LedgerError(
    'refused',
    'Nothing was sent. The set-up command failed in the private copy; the job’s output says why.',
    'Mend it, or remove it with `dlg config unset-copy-setup`.',
  );
}

/**
 * After the checkpoint, so that what the person's tree lacks of that work is part of the new result.
 * Returns whether that was an unapplied result.
 */
async function bringIn(
  job: RunningJob,
  sendingId: number,
  copy: Copy,
  into: string,
): Promise<boolean> {
  const { project, store } = job;
  const earlier = await store.read((db) => requireSending(db, sendingId));
  const { result, copy: itsCopy } = await store.read((db) => factsOf(db, earlier));
  if (!result || itsCopy?.of !== copy.of || earlier.discarded || earlier.reverted) return false;

  const isUnapplied = earlier.appliedEventId === null;
  if (isUnapplied) {
    const move = { from: result.before, to: result.after, into };
    const { steps, digest } = await planMerge(project, move);
    if (steps.some(({ action }) => action === 'conflict')) {
      job.print('The last result conflicts with your files, so this run starts from them alone.\n');
      return false;
    }
    await applyMerge(project, move, { digest });
  }
  await restoreKeptFiles(itsCopy, earlier.batch, copy);
  return isUnapplied;
}
