/** The steps at which an implementation waits for the person, each with its reason. */
export const WHY_WORK_WAITS = {
  finishByHand: 'The brief is being implemented by hand. Mark it as sent when that is done.',
  retry: 'The last run failed, so the work is not finished.',
  settleConflict: 'The work is built, but could not be applied to your files.',
  inspectNoChange: 'The run ended well, but changed no file.',
  fixChecks: 'A check failed on the work.',
  finishChecks: 'The checks did not all run on the work.',
  inspectPart:
    'Not all of the work may have been applied: some conflicted, or the run did not finish.',
  fixFindings: 'The review of the work has open findings.',
  accept: 'The work is built. Read the diff, and accept it or have it fixed.',
} as const;

export type WorkStep = keyof typeof WHY_WORK_WAITS;

export function isWorkStep(step: string): step is WorkStep {
  return Object.hasOwn(WHY_WORK_WAITS, step);
}

/** For the steps whose name does not say it. */
export function whyItWaits(step: string): string | undefined {
  if (step === 'reconcile')
    return 'It is in a conflict, and nothing is sent until you settle that.';
  return isWorkStep(step) ? WHY_WORK_WAITS[step] : undefined;
}
