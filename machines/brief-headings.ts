/** The headings by which the workspace finds its way in a brief. Approved briefs keep theirs. */
export const BRIEF_HEADINGS = {
  problem: 'The problem',
  decision: 'The approved decision',
  rulings: 'The developer’s rulings',
  comments: 'The developer’s comments',
  addendum: 'Addendum',
} as const;
