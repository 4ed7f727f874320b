import { resolveImplementer } from '@/server/agents/setup/resolve';
import { seenFrom } from '@/server/config/locate';
import { readSettings } from '@/server/config/settings';
import type { JobCaller } from '@/server/jobs/caller';
import { requireFolderFree, requireNoJobOn } from '@/server/jobs/queries';
import { keepingSuccession } from '@/server/memory/succession';
import { noteAdded } from '@/server/problems/events';
import { problemOf } from '@/server/problems/find';
import { reopenProblem } from '@/server/problems/selection';
import { paragraphs } from '@/server/prompts/text';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import { recordAddendum, type Addendum } from './addendum';
import { appendToEach, requireEnded, requireSending, streamOfSending } from './batch';
import { workAccepted } from './events';
import { accountOf, failedChecksIn } from './fixables';
import { factsOf } from './local-facts';
import { send } from './send';
import { sendingView } from './view';

/** Approves the addendum and sends it, by default to the agent whose work it is. */
export async function fix(
  caller: JobCaller,
  input: Addendum & { digest: string; agent?: string; model?: string; review?: boolean },
): Promise<{ jobId: string }> {
  const { store, origin } = caller;
  const { sendingId, digest, model, review } = input;
  const sending = await store.read((db) => requireSending(db, sendingId));
  const agent = input.agent ?? sending.agent ?? undefined;

  // The work is in the worktree that it was applied to, wherever this is asked.
  const { start } = await store.read((db) => factsOf(db, sending));
  const project = start ? await seenFrom(caller.project, start.workdir) : caller.project;

  // Whatever would refuse the sending should do so before anything is approved.
  const { workdir } = await resolveImplementer(project, agent, model);
  const settings = readSettings(project);
  const problem = await store.write(origin, async (tx) => {
    await requireNoJobOn(tx.db, sending.problemUid);
    await requireFolderFree(tx.db, workdir);
    await recordAddendum(tx, settings, input);
    return problemOf(tx.db, sending);
  });
  return send(
    { ...caller, project },
    {
      problemIds: [problem.number],
      digest,
      agent,
      model,
      review,
      continues: sendingId,
    },
  );
}

export async function acceptWork(
  tx: Transaction,
  { sendingId }: { sendingId: number },
): Promise<void> {
  await appendToEach(tx, [await requireSending(tx.db, sendingId)], workAccepted, { data: {} });
}

/** The note is an agent's, so it informs the next analysis and never reaches a brief. */
export async function reopenWithFailure(
  tx: Transaction,
  { sendingId }: { sendingId: number },
): Promise<{ noteId: number }> {
  const sending = await requireSending(tx.db, sendingId);
  const problem = await problemOf(tx.db, sending);
  const view = await sendingView(tx.db, sending);
  requireEnded(sending);

  await keepingSuccession(tx, reopenProblem, { problemId: problem.number });

  const identity = await newIdentity(tx.db, 'contribution');
  await tx.append(noteAdded, {
    stream: streamOfSending(sending),
    data: identity,
    texts: {
      body: paragraphs(
        accountOf(view),
        failedChecksIn(view).map(({ forBrief }) => forBrief),
      ),
    },
    origin: { actor: sending.agent ?? 'dlg', authority: 'agent' },
  });
  return { noteId: identity.number };
}
