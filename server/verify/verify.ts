import { conditionOf } from '@/server/backups/condition';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { Store } from '@/server/store/store';
import { findAcmGaps, type AcmGap } from '@/server/audit/formats/acm/gaps';
import { inspectFold, inspectLog, type LogInspection } from './inspect';
import { nothingChecked, type Finding, type Verification } from './result';
import { describeGap } from './wording';

export interface Verified {
  project: Project;
  store: Store;
}

/**
 * Writes nothing to the ledger and holds up no writer. It keeps its own thread busy throughout, so
 * a server must not call it. `ofLog` lets the caller have the log inspected in another meanwhile.
 */
export async function verifyLedger(
  { project, store }: Verified,
  ofLog: Promise<LogInspection> = inspectLog(project),
): Promise<Verification> {
  const ofFold = inspectFold(project, store);
  // A log that was tampered with may make the fold fail in any way, so its verdict comes first.
  await Promise.allSettled([ofLog, ofFold]);

  const log = await ofLog;
  if (log.finding) return resultOf(project, log);

  const { finding, checked } = await ofFold;
  const { streams, rows } = checked;
  const gaps = finding ? [] : await store.readRows(findAcmGaps);
  const found = {
    finding: finding ?? faultAmong(gaps),
    checked: { ...log.checked, streams, rows },
  };
  return { ...resultOf(project, { ...log, ...found }), gaps };
}

function faultAmong(gaps: AcmGap[]): Finding | null {
  const gap = gaps.find(({ fromEarlierRelease }) => !fromEarlierRelease);
  if (!gap) return null;

  const fix =
    'The hashes hold, so the entry was never written. Check that work yourself, then revert it or send the decision again.';
  return { kind: 'gap', cause: describeGap(gap), fix };
}

/** The result for a ledger that cannot even be opened, or null. */
export function verifyPresence(project: Project): Verification | null {
  const condition = conditionOf(project, { thorough: false });
  if (condition.kind !== 'lost') return null;

  const finding: Finding = { kind: 'file', cause: condition.cause };
  return resultOf(project, { finding, checked: nothingChecked(), head: null });
}

/** Makes every row, snapshot and index again. They are kept only if the log is found sound meanwhile. */
export async function rebuildLedger(
  { project, store }: Verified,
  ofLog: Promise<LogInspection> = inspectLog(project),
): Promise<void> {
  // A log that was tampered with may make the fold fail in any way, so its verdict comes first.
  const [, rebuilt] = await Promise.allSettled([
    ofLog,
    store.rebuild(() => requireSound(project, ofLog)),
  ]);
  if (rebuilt.status === 'fulfilled') return;

  if (!store.pace?.isStopped) await requireSound(project, ofLog);
  throw rebuilt.reason;
}

async function requireSound(project: Project, ofLog: Promise<LogInspection>): Promise<void> {
  const { finding } = await ofLog;
  if (!finding) return;

  throw new LedgerError(
    'refused',
    `Nothing was rebuilt, because the log itself does not verify. ${finding.cause}`,
    fixFor(project, finding),
  );
}

function resultOf(project: Project, { finding, checked, head }: LogInspection): Verification {
  return {
    ok: !finding,
    fault: finding && { ...finding, fix: fixFor(project, finding) },
    at: new Date().toISOString(),
    checked,
    head,
    gaps: [],
  };
}

function fixFor(project: Project, { kind, fix }: Finding): string {
  if (fix) return fix;

  return kind === 'projection'
    ? `The log itself is sound. Make the rest again from it with \`${shownCommand(project, 'rebuild')}\`.`
    : `Stop the server, and restore a backup from before the fault. To see them, run \`${shownCommand(project, 'restore', '--list')}\`.`;
}
