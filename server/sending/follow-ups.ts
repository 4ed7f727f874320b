import { resolveImplementer } from '@/server/agents/setup/resolve';
import type { Brief } from '@/server/approval/approve';
import { readSettings } from '@/server/config/settings';
import { loadDossier } from '@/server/debate/dossier';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import { requireFolderFree, requireNoJobOn } from '@/server/jobs/queries';
import { requireWithinTextLimit } from '@/server/limits';
import { keepingSuccession } from '@/server/memory/succession';
import type { Caller } from '@/server/problems/caller';
import { approvalAmended, noteAdded } from '@/server/problems/events';
import { problemOf, requireProblem, streamOfProblem } from '@/server/problems/find';
import { reopenProblem } from '@/server/problems/selection';
import { labelled, paragraphs, section } from '@/server/prompts/text';
import type { Db } from '@/server/store/db';
import { sha256 } from '@/server/store/hashes';
import { textOf } from '@/server/store/log';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import { approvalOf, requireSending, streamOfSending } from './batch';
import { workAccepted } from './events';
import { accountOf, failedChecksIn, fixablesOf } from './fixables';
import { requireShown } from './parcel';
import { runnersOn } from './review';
import { send } from './send';
import { sendingView } from './view';

const GOING_ON =
  'Work on this brief has been done before. Look at what is in the working directory already, keep what is right, and see to what follows. It outranks any earlier addendum.';

export interface Addendum {
  /** The sending that it follows up. Its brief is the one that is extended. */
  sendingId: number;
  /** The person's own words. */
  addendum: string;
  /** The ids of the `Fixable`s that the person has ticked. */
  items: string[];
}

/** The brief that was sent, unchanged, and then the addendum. */
async function amendedBrief(
  db: Db,
  { sendingId, addendum, items }: Addendum,
): Promise<Brief & { added: string }> {
  const sending = await requireSending(db, sendingId);
  const approval = await approvalOf(db, sending);
  const fixables = fixablesOf(await sendingView(db, sending));

  const wanted = items.map((id) => id.toLowerCase());
  const ticked = fixables.filter(({ id }) => wanted.includes(id.toLowerCase()));
  if (ticked.length < new Set(wanted).size) {
    const fix = `Choose from: ${fixables.map(({ id }) => id).join(', ') || 'nothing is open'}.`;
    throw new LedgerError('stale', 'Not all of those are open on that implementation.', fix);
  }
  if (ticked.length === 0 && addendum.trim() === '') {
    throw new LedgerError(
      'invalid_input',
      'The addendum is empty.',
      'Tick something, or say what is left to do.',
    );
  }

  const added = section(
    'Addendum',
    GOING_ON,
    addendum.trim() && labelled('The developer adds', addendum),
    ticked.map(({ forBrief }) => forBrief),
  );
  const brief = `${await textOf(db, approval.eventId, 'brief')}\n${added}\n`;

  requireWithinTextLimit('The brief with its addendum', brief);
  return { brief, added, digest: sha256(brief) };
}

/** With those who could review the work that it leads to. */
export function previewAddendum(
  { project, store }: Caller,
  input: Addendum,
): Promise<Brief & { added: string; reviewers: string[] }> {
  const settings = readSettings(project);
  return store.read(async (db) => {
    const problem = await problemOf(db, await requireSending(db, input.sendingId));
    return {
      ...(await amendedBrief(db, input)),
      reviewers: runnersOn(await loadDossier(db, problem.number), settings),
    };
  });
}

export async function approveAddendum(
  tx: Transaction,
  input: Addendum & { digest: string },
): Promise<{ approvalId: number; digest: string }> {
  const { db } = tx;
  const { brief, digest } = await amendedBrief(db, input);
  requireShown({ digest }, input.digest);

  const sending = await requireSending(db, input.sendingId);
  const amended = await approvalOf(db, sending);
  const identity = await newIdentity(db, 'approval');

  await tx.append(approvalAmended, {
    stream: streamOfSending(sending),
    data: { ...identity, amends: amended.uid, digest, keepsEarlier: true },
    texts: { brief, note: amended.note, quotes: await textOf(db, amended.eventId, 'quotes') },
  });
  return { approvalId: identity.number, digest };
}

/** Approves the addendum and sends it, by default to the agent whose work it is. */
export async function fix(
  caller: JobCaller,
  input: Addendum & { digest: string; agent?: string; model?: string; review?: boolean },
): Promise<{ jobId: string }> {
  const { project, store, origin } = caller;
  const { sendingId, digest, model, review } = input;
  const sending = await store.read((db) => requireSending(db, sendingId));
  const agent = input.agent ?? sending.agent ?? undefined;

  // Whatever would refuse the sending should do so before anything is approved.
  const { workdir } = await resolveImplementer(project, agent, model);
  const problem = await store.write(origin, async (tx) => {
    await requireNoJobOn(tx.db, sending.problemUid);
    await requireFolderFree(tx.db, workdir);
    await approveAddendum(tx, input);
    return problemOf(tx.db, sending);
  });
  return send(caller, {
    problemIds: [problem.number],
    digest,
    agent,
    model,
    review,
    continues: sendingId,
  });
}

export async function acceptWork(
  tx: Transaction,
  { problemId }: { problemId: number },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  await tx.append(workAccepted, { stream: streamOfProblem(problem), data: {} });
}

/** The note is an agent's, so it informs the next analysis and never reaches a brief. */
export async function reopenWithFailure(
  tx: Transaction,
  { sendingId }: { sendingId: number },
): Promise<{ noteId: number }> {
  const sending = await requireSending(tx.db, sendingId);
  const problem = await problemOf(tx.db, sending);
  const view = await sendingView(tx.db, sending);
  if (view.working) {
    const fix = 'Wait for it to end, or cancel it.';
    throw new LedgerError('busy', 'That implementation is still under way.', fix);
  }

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
