import type { FinalProposal } from '@/server/reading/proposals/types';

export const PRIMARY = 'scripted-lead';
export const SCEPTIC = 'scripted-sceptic';
export const PRAGMATIST = 'scripted-pragmatist';
export const REVIEWERS = [SCEPTIC, PRAGMATIST] as const;

export type Reviewer = (typeof REVIEWERS)[number];

/** A final proposal, and what the implementer does once it is approved. */
export interface Ending {
  final: FinalProposal;
  files: Record<string, string>;
  report: string;
}

/** The one point on which the person's ruling changes how the story ends. */
export interface Dispute {
  /** No two stories use the same key here, because a closed objection is recognised by it alone. */
  key: string;
  position: string;
  /** The objector's words in each round. A ruling for the objector adopts one of them. */
  objections: string[];
  withPrimary: Ending;
  withReviewer: Ending;
}

/** Everything that the scripted agents say about one problem. */
export interface Story {
  /** Null for the story that answers any other problem. */
  problem: { title: string; context: string } | null;
  /** The title of the recommended solution, which can be approved without a final proposal. */
  solutionTitle: string;
  /** What each proposes when everyone is asked. */
  proposals?: Record<typeof PRIMARY | Reviewer, object>;
  firstAnalysis: object;
  /** In order. Each is given once a reviewer has said the words in `after`. */
  laterAnalyses: { after: string; analysis: object }[];
  replies: Record<Reviewer, { first: string; later: string }>;
  dispute?: Dispute;
  /** When there is no dispute, or the person has taken neither side in it. */
  ending: Ending;
}
