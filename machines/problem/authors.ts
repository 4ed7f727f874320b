/** The author of a problem that was typed at a terminal with no key, which proves nobody. */
export const AT_TERMINAL = 'terminal';

/** Of proposals that were written blind. A reviewer may have the same name as the primary. */
export const PROPOSAL_ORIGINS = ['primaryProposal', 'reviewerProposal'] as const;

export function isProposal({ origin }: { origin: string }): boolean {
  return PROPOSAL_ORIGINS.some((each) => each === origin);
}
