import type { SendingRecord } from './record';

interface Rule {
  applies: (sending: SendingRecord) => boolean;
  message: (sending: SendingRecord) => string;
}

/** Where what was built may not be what was approved, or cannot be taken back. */
const RULES = {
  overtaken: {
    applies: ({ overtaken }) => overtaken,
    message: () =>
      'Another copy of the ledger had changed or sent this decision meanwhile, so this work does not count as its implementation.',
  },
  nothingChanged: {
    applies: changedNothing,
    message: ({ agent }) =>
      agent
        ? `${agent} reported success, but changed no file.`
        : 'It was marked as sent, but no file had changed.',
  },
  checkFailed: {
    applies: failedACheck,
    message: ({ checks }) =>
      `${checks.filter(({ passed }) => !passed).length} of ${checks.length} checks failed.`,
  },
  checksNotRun: {
    applies: ({ outcome, checks, plannedChecks }) =>
      outcome === 'sent' && checks.length < plannedChecks,
    message: () => 'The checks were stopped before they had all finished.',
  },
  callsDenied: {
    applies: ({ denials }) => denials.length > 0,
    message: ({ agent }) => `Some of ${agent}’s tool calls were denied, so work may be missing.`,
  },
  headMoved: {
    applies: ({ changes }) => changes?.headMoved === true,
    message: () => 'The commit or the branch changed meanwhile. A revert leaves commits alone.',
  },
  unprotectedChanges: {
    applies: ({ changes }) => Boolean(changes?.unprotectedChanges.length),
    message: () => 'Ignored or oversized files changed. They are in neither the diff nor a revert.',
  },
  diffTruncated: {
    applies: ({ changes }) => changes?.diffTruncated === true,
    message: () => 'Some files were too large for the diff. A revert still covers them.',
  },
  mayHoldLaterEdits: {
    applies: ({ outcome, changes }) => outcome === 'interrupted' && Boolean(changes?.files.length),
    message: () => 'The diff may include edits of yours from before the interruption was noticed.',
  },
  noCheckpoint: {
    applies: ({ changes, checkpointed, outcome }) =>
      outcome === null ? !checkpointed : changes === null,
    message: () => 'A checkpoint is missing, so there is no diff and no revert.',
  },
} satisfies Record<string, Rule>;

export interface SendingWarning {
  kind: keyof typeof RULES;
  message: string;
}

export function warningsOn(sending: SendingRecord): SendingWarning[] {
  if (sending.working) return [];

  return (Object.entries(RULES) as [SendingWarning['kind'], Rule][])
    .filter(([, rule]) => rule.applies(sending))
    .map(([kind, rule]) => ({ kind, message: rule.message(sending) }));
}

export function fellShort(sending: SendingRecord): boolean {
  if (sending.working || sending.overtaken || sending.outcome === null) return false;
  return sending.outcome !== 'sent' || changedNothing(sending) || failedACheck(sending);
}

function changedNothing({ outcome, changes }: SendingRecord): boolean {
  if (outcome !== 'sent' || !changes) return false;
  return changes.files.length + changes.unprotectedChanges.length === 0;
}

function failedACheck({ checks }: SendingRecord): boolean {
  return checks.some(({ passed }) => !passed);
}
