import type { SendingRecord } from './record';

export interface SendingWarning {
  kind: keyof ReturnType<typeof messagesOn>;
  message: string;
}

export function warningsOn(sending: SendingRecord): SendingWarning[] {
  if (sending.working) return [];

  return Object.entries(messagesOn(sending)).flatMap(([kind, message]) =>
    message ? { kind: kind as SendingWarning['kind'], message } : [],
  );
}

/** Where what was built may not be what was approved, or cannot be taken back. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- its keys are the kinds
function messagesOn(sending: SendingRecord) {
  const { agent, outcome, changes, checks } = sending;
  const failed = checks.filter(({ passed }) => !passed).length;

  return {
    overtaken:
      sending.overtaken &&
      'Another copy of the ledger had changed or sent this decision meanwhile, so this work does not count as its implementation.',
    nothingChanged:
      changedNothing(sending) &&
      (agent
        ? `${agent} reported success, but changed no file.`
        : 'It was marked as sent, but no file had changed.'),
    checkFailed: failed > 0 && `${failed} of ${checks.length} checks failed.`,
    checksNotRun:
      outcome === 'sent' &&
      checks.length < sending.plannedChecks &&
      'The checks were stopped before they had all finished.',
    callsDenied:
      sending.denials.length > 0 &&
      `Some of ${agent}’s tool calls were denied, so work may be missing.`,
    headMoved:
      changes?.headMoved &&
      'The commit or the branch changed meanwhile. A revert leaves commits alone.',
    unprotectedChanges:
      Boolean(changes?.unprotectedChanges.length) &&
      'Ignored or oversized files changed. They are in neither the diff nor a revert.',
    diffTruncated:
      changes?.diffTruncated &&
      'Some files were too large for the diff. A revert still covers them.',
    mayHoldLaterEdits:
      outcome === 'interrupted' &&
      Boolean(changes?.files.length) &&
      'The diff may include edits of yours from before the interruption was noticed.',
    noCheckpoint:
      (outcome === null ? !sending.checkpointed : changes === null) &&
      'A checkpoint is missing, so there is no diff and no revert.',
  };
}

export function fellShort(sending: SendingRecord): boolean {
  if (sending.working || sending.overtaken || sending.outcome === null) return false;
  const failedACheck = sending.checks.some(({ passed }) => !passed);
  return sending.outcome !== 'sent' || changedNothing(sending) || failedACheck;
}

function changedNothing({ outcome, changes }: SendingRecord): boolean {
  if (outcome !== 'sent' || !changes) return false;
  return changes.files.length + changes.unprotectedChanges.length === 0;
}
