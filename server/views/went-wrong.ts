const FAILURES: Record<string, (data: never) => boolean> = {
  'sending.reported': ({ succeeded }: { succeeded: boolean }) => !succeeded,
  'sending.checked': ({ passed }: { passed: boolean }) => !passed,
  'sending.ended': ({ outcome }: { outcome: string }) =>
    outcome !== 'sent' && outcome !== 'cancelled',
  'sending.assessed': ({ standing }: { standing: string }) => standing !== 'complete',
  'sending.filesNotApplied': () => true,
  'sending.reviewFailed': () => true,
};

/** Whether an event records a failure, which a timeline marks. */
export function wentWrong(type: string, data: unknown): boolean {
  return FAILURES[type]?.(data as never) ?? false;
}
