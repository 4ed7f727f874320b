import { statSync } from 'node:fs';
import { keepResult, type Verification } from '@/server/verify/result';
import { rebuildLedger, verifyLedger, verifyPresence } from '@/server/verify/verify';
import { describeVerification } from '@/server/verify/wording';
import type { Project } from '@/server/config/project';
import { MEBIBYTE } from '@/server/limits';
import type { VisitedLedger } from '@/server/project-ledger';
import { inThisProcess } from '../in-this-process';
import { print, printJson, printNotice } from '../output';

/** A smaller log is checked in less time than a thread takes to start. */
const WORTH_A_THREAD = 16 * MEBIBYTE;

export async function verify(project: Project, { json }: { json?: boolean }): Promise<void> {
  const result = verifyPresence(project) ?? (await inThisProcess(project, verifySideBySide));
  return report(project, result, json);
}

/** Verifies afterwards, so that the workspace stops showing a fault that is gone. */
export function rebuild(project: Project): Promise<void> {
  return inThisProcess(project, async (ledger) => {
    await rebuildLedger(ledger);
    print('Rebuilt every row from the log.');
    return report(project, await verifySideBySide(ledger));
  });
}

async function verifySideBySide(ledger: VisitedLedger): Promise<Verification> {
  if (statSync(ledger.project.ledgerFile).size < WORTH_A_THREAD) return verifyLedger(ledger);

  const { inspectLogInThread } = await import('./log-thread');
  return verifyLedger(ledger, inspectLogInThread(ledger.project));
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
