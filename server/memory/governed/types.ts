/** Why a decision governs a path: the person said so, it built or quotes it, or its text names it. */
export const GROUNDS = ['added', 'built', 'quoted', 'named'] as const;

export type Ground = (typeof GROUNDS)[number];

/** A file or a folder, from the working directory and with forward slashes. */
export interface CodePlace {
  path: string;
  line?: number;
}
