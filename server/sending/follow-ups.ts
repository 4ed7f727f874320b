import { LedgerError } from '@/server/errors';
import { requireWithinTextLimit } from '@/server/limits';
import { keepingSuccession } from '@/server/memory/succession';
import { approvalAmended, noteAdded } from '@/server/problems/events';
import { problemOf } from '@/server/problems/find';
import { reopenProblem } from '@/server/problems/selection';
import type { Db } from '@/server/store/db';
import { sha256 } from '@/server/store/hashes';
import { textOf } from '@/server/store/log';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import type { Brief } from '@/server/approval/approve';
import { fenced, labelled, paragraphs, section } from '@/server/prompts/text';
import { approvalOf, requireSending, streamOfSending } from './batch';
import { requireShown } from './parcel';
import { sendingView, type SendingView } from './view';

/** Enough to act on, and small enough to be carried in every later prompt. */
const EXCERPT_LENGTH = 4000;

export interface Addendum {
  /** The sending that it follows up. Its brief is the one that is extended. */
  sendingId: number;
  addendum: string;
  /** Adds the failure, the report and the output of the failed checks. */
  withFailure: boolean;
}

/** The brief that was sent, unchanged, and then the addendum. */
export async function amendedBrief(
  db: Db,
  { sendingId, addendum, withFailure }: Addendum,
): Promise<Brief> {
  const sending = await requireSending(db, sendingId);
  const approval = await approvalOf(db, sending);

  const added = section(
    'Addendum',
    'This brief has been sent before. Look at what is in the working directory already, and finish the work. The developer adds:',
    fenced(addendum),
    withFailure && accountOf(await sendingView(db, sending)),
  );
  const brief = `${await textOf(db, approval.eventId, 'brief')}\n${added}\n`;

  requireWithinTextLimit('The brief with its addendum', brief);
  return { brief, digest: sha256(brief) };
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
    data: { ...identity, amends: amended.uid, digest },
    texts: { brief, note: amended.note, quotes: await textOf(db, amended.eventId, 'quotes') },
  });
  return { approvalId: identity.number, digest };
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
    texts: { body: accountOf(view) },
    origin: { actor: sending.agent ?? 'dlg', authority: 'agent' },
  });
  return { noteId: identity.number };
}

/** Checks go by number, because their commands stay out of the log. */
function accountOf({ outcome, job, warnings, report, checks, reverted }: SendingView): string {
  const ending = outcome === 'sent' ? 'finished' : `did not finish (${outcome})`;

  return paragraphs(
    `The last attempt to implement the decision ${ending}${reverted ? ', and was reverted' : ''}.`,
    job?.error && labelled('Cause', endOf(job.error.cause)),
    warnings.map(({ message }) => message).join(' '),
    report && labelled('The implementer’s report', endOf(report)),
    checks.map(
      ({ passed, output }, index) =>
        !passed && labelled(`Output of check ${index + 1}, which failed`, endOf(output)),
    ),
  );
}

function endOf(text: string): string {
  return text.length > EXCERPT_LENGTH ? `…${text.slice(-EXCERPT_LENGTH).toWellFormed()}` : text;
}
