import type { Inputs } from '@/client/api';
import { cancelAll, followChallenge, type Report } from '@/client/follow-challenge';
import { isAsBadAs } from '@/machines/severity';
import type { Severity } from '@/machines/stance';
import { explanationOf, LedgerError } from '@/server/errors';
import type { JsonOption } from '../arguments';
import { inSession, resolveTypedPath, type CliContext } from '../context';
import { readInput } from '../input';
import { clearProgress, ringBell, showLine } from '../jobs/progress';
import { printExactly, printJson, printNotice } from '../output';
import { atTerminal } from '../questions';
import type { Session } from '../session';
import { untilStopped } from '../stop-signals';
import { printReport } from './print-report';

export interface ChallengeOptions extends JsonOption {
  diff?: string | true;
  failOn?: Severity;
  focus?: string[];
  problem?: number;
  new?: boolean;
}

type Request = Inputs['challenges']['start'];

export async function challenge(
  context: CliContext,
  file: string | undefined,
  options: ChallengeOptions,
): Promise<void> {
  const request: Request = {
    what: await whatIsAsked(file, options),
    problem: options.new ? 'new' : options.problem,
    focus: options.focus?.map(readFocus),
  };
  const project = atTerminal()
    ? await (await import('./first-time')).projectReadyToChallenge(context)
    : await context.project();

  await inSession(project, (session) => run(session, request, options)).catch((error: unknown) => {
    // A gate must not hold up a commit of a lock file or an image.
    const { code, message } = explanationOf(error) ?? {};
    if (!options.failOn || options.json || code !== 'nothing_to_review') throw error;
    printNotice(message ?? '');
  });
}

async function whatIsAsked(file = '-', { diff }: ChallengeOptions): Promise<Request['what']> {
  if (diff !== undefined) return { diff: diff === true ? {} : { ref: diff } };

  const plan = await readInput('the plan', file);
  // A pipe's name, as from `<(…)`, says nothing about which plan it is.
  const isFile = file !== '-' && !/^\/(dev|proc)\//.test(file);
  return isFile ? { plan, file: resolveTypedPath(file) } : { plan };
}

function readFocus(typed: string): NonNullable<Request['focus']>[number] {
  const [, reviewer, focus = typed] = /^([^\s=]{1,60})=(.+)$/s.exec(typed) ?? [];
  return { reviewer, focus };
}

async function run(session: Session, request: Request, options: ChallengeOptions): Promise<void> {
  const { api, project } = session;
  const started = await api.challenges.start.mutate(request);
  const began = Date.now();

  const { report, wasStopped } = await untilStopped(async (signal) => {
    const onProgress = ({ running }: Report): void =>
      showLine(began, `Reviewing: ${running.map(({ reviewer }) => reviewer).join(', ')}`);
    const report = await followChallenge(api, started, { signal, onProgress }).finally(
      clearProgress,
    );
    if (!signal.aborted) return { report, wasStopped: false };

    await cancelAll(api, started.jobIds);
    return { report: await followChallenge(api, started, { signal }), wasStopped: true };
  });
  if (started.jobIds.length > 0 && !wasStopped) ringBell();

  const toCopy = await textToCopy(session, report);
  if (options.json) printJson({ ...report, unchanged: started.isUnchanged, toCopy });
  else if (toCopy) printForChat(report, toCopy);
  else printReport(project, report, started);

  if (request.focus && started.isUnchanged && started.jobIds.length === 0)
    printNotice('The focus was not used. To have the same text read afresh with it, add --new.');
  if (wasStopped) {
    const fix = 'The reviews that had come are kept. Challenge it again for the others.';
    throw new LedgerError('refused', 'Cancelled.', fix);
  }
  if (options.failOn && report.worst && isAsBadAs(report.worst, options.failOn))
    process.exitCode = 1;
}

/** With only chat reviewers, and no review yet, the text for the first is all that there is to give. */
async function textToCopy(
  { api }: Session,
  { id, reviewedBy, notReviewed }: Report,
): Promise<{ reviewer: string; text: string } | null> {
  const [first] = notReviewed;
  if (!first || reviewedBy.length > 0 || !notReviewed.every(({ isByHand }) => isByHand))
    return null;

  const { reviewer, text } = await api.reviews.copyHandoff.mutate({
    problemId: id,
    reviewer: first.reviewer,
  });
  return { reviewer, text };
}

/** Only the text goes to standard output, so that it can be piped to the clipboard. */
function printForChat(
  { id, notReviewed }: Report,
  { reviewer, text }: { reviewer: string; text: string },
): void {
  printExactly(text);
  printNotice(`\nThat is the text of #${id} for ${reviewer}.`);
  for (const { reviewer, fix } of notReviewed) printNotice(`${reviewer}: ${fix}`);
}
