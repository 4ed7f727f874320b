/** Our JSON Lines, the Go program's format 1 or its ledger.db, or a neighbour's file. */
export type ImportFormat = 'log' | 'dlg' | 'dlgDatabase' | 'chit' | 'decisiontrail';

/** What an import did to the problems. */
export interface Changes {
  /** `sourceId` is the number that it had in the file. */
  added: { id: number; sourceId: number; title: string }[];
  /** Problems that were here, and gained events. */
  updated: number;
  /** Problems of the file that were here, and stay as they were. */
  unchanged: number;
  /** Only for a file of light records. `sourceId` is the id that one had there. */
  records?: { added: { id: string; sourceId: string }[]; updated: number; unchanged: number };
  /** Only for chit's format, which holds one work log. These count its entries. */
  workLog?: { slug: string; added: number; alreadyHere: number };
  warnings: string[];
}

export interface ImportReport extends Changes {
  format: ImportFormat;
  /** Nothing was kept. */
  dryRun: boolean;
  eventsAdded: number;
}
