/** Our JSON Lines, the Go program's format 1, or its ledger.db. */
export type ImportFormat = 'log' | 'dlg' | 'dlgDatabase';

/** What an import did to the problems. */
export interface Changes {
  /** `sourceId` is the number that it had in the file. */
  added: { id: number; sourceId: number; title: string }[];
  /** Problems that were here, and gained events. */
  updated: number;
  /** Problems of the file that were here, and stay as they were. */
  unchanged: number;
  warnings: string[];
}

export interface ImportReport extends Changes {
  format: ImportFormat;
  /** Nothing was kept. */
  dryRun: boolean;
  eventsAdded: number;
}
