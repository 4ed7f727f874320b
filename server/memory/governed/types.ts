/** Why a decision governs a path: the person said so, it built or quotes it, its text names it, or it superseded one that did. */
export const GROUNDS = ['added', 'built', 'quoted', 'named', 'inherited'] as const;

export type Ground = (typeof GROUNDS)[number];

/** A file or a folder, from the working directory and with forward slashes. */
export interface CodePlace {
  path: string;
  line?: number;
}
