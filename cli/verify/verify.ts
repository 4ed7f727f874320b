import { statSync } from 'node:fs';
import type { LogInspection } from '@/server/verify/inspect';
import { keepResult, type Verification } from '@/server/verify/result';
import { rebuildLedger, verifyLedger, verifyPresence, type Verified } from '@/server/verify/verify';
import { describeVerification } from '@/server/verify/wording';
import type { Project } from '@/server/config/project';
import { MEBIBYTE } from '@/server/limits';
import type { VisitedLedger } from '@/server/project-ledger';
import { inThisProcess } from '../in-this-process';
import { followingHere } from '../long-work';
import { print, printJson, printNotice } from '../output';

/** A smaller log is checked in less time than a thread takes to start. */
const WORTH_A_THREAD = 16 * MEBIBYTE;

export async function verify(project: Project, { json }: { json?: boolean }): Promise<void> {
  const result =
    verifyPresence(project) ??
    (await inThisProcess(project, (ledger) =>
      followingCheck(ledger, 'The check was stopped. It had changed nothing.', verifyLedger),
    ));
  return report(project, result, json);
}

/** Verifies afterwards, so that the workspace stops showing a fault that is gone. */
export function rebuild(project: Project): Promise<void> {
  return inThisProcess(project, async (ledger) => {
    await followingCheck(
      ledger,
      'The rebuild was stopped. The ledger is as it was.',
      rebuildLedger,
    );
    print('Rebuilt every row from the log.');

    const ifStopped = 'The rebuild is complete. Only the check after it was stopped.';
    return report(project, await followingCheck(ledger, ifStopped, verifyLedger));
  });
}

function followingCheck<T>(
  { project, store }: VisitedLedger,
  ifStopped: string,
  work: (ledger: Verified, ofLog?: Promise<LogInspection>) => Promise<T>,
): Promise<T> {
  return followingHere(ifStopped, async (pace) => {
    const ledger = { project, store: store.pacedBy(pace) };
    await pace.step('Checking the log');
    if (statSync(project.ledgerFile).size < WORTH_A_THREAD) return work(ledger);

    const { inspectLogInThread } = await import('./log-thread');
    return work(ledger, inspectLogInThread(project, pace.signal));
  });
}

async function report(project: Project, result: Verification, json = false): Promise<void> {
  const isKept = await keepResult(project, result);

  if (json) {
    printJson(result);
  } else {
    const { verdict, details } = describeVerification(result);
    print([verdict, ...details].join('\n'));
  }

  if (!isKept) {
    printNotice(`The workspace will not show this result: ${project.trustFolder} is not writable.`);
  }
  if (!result.ok) process.exitCode = 1;
}
