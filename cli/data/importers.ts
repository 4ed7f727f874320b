import type { Api } from '@/client/api';
import { isMarkdown } from '@/server/adr/read/names';
import { isFolder } from '@/server/folders';
import { runLong } from '@/server/long-work/run';
import type { Caller } from '@/server/problems/caller';
import { printAdrImport } from '../adr/print-import';
import { following } from '../long-work';
import type { Session } from '../session';
import { printReport } from './print-report';

/** Each way prints its report. */
export interface Importer {
  rehearse(caller: Caller, json?: boolean): Promise<void>;
  run(session: Session, person: Api, json?: boolean): Promise<void>;
}

export function importerFor(path: string, slug?: string): Importer {
  return isFolder(path) || isMarkdown(path) ? adrsAt(path) : ledgerIn(path, slug);
}

const REHEARSAL = { ifStoppedAfter: () => 'The import was stopped. The ledger is as it was.' };

function adrsAt(path: string): Importer {
  return {
    async rehearse(caller, json) {
      const input = { path, dryRun: true };
      printAdrImport(
        await following((workId) => runLong(caller, 'importAdrs', input, { workId }), REHEARSAL),
        json,
      );
    },
    async run({ api }, person, json) {
      printAdrImport(
        await following((workId) => person.adr.import.mutate({ path, workId }), { api }),
        json,
      );
    },
  };
}

function ledgerIn(file: string, slug?: string): Importer {
  return {
    async rehearse(caller, json) {
      const input = { file, slug, dryRun: true };
      printReport(
        await following((workId) => runLong(caller, 'importFile', input, { workId }), REHEARSAL),
        json,
      );
    },
    async run({ api }, person, json) {
      const input = { file, slug };
      printReport(
        await following((workId) => person.data.import.mutate({ ...input, workId }), { api }),
        json,
      );
    },
  };
}
