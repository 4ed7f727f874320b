/** Whether a file starts as decisiontrail's decisions.json does. */
export function isDecisiontrailStore(opening: string): boolean {
  return /^\s*\{\s*"records"\s*:|^[^[\]]*"next_id"\s*:/.test(opening);
}
