import type { Api } from '@/client/api';
import { isMarkdown } from '@/server/adr/read/names';
import { isFolder } from '@/server/folders';
import { importFile } from '@/server/transfer/import-file';
import type { Caller } from '@/server/problems/caller';
import { printAdrImport } from '../adr/print-import';
import { printReport } from './print-report';

/** Each way prints its report. */
export interface Importer {
  rehearse(caller: Caller, json?: boolean): Promise<void>;
  run(api: Api, json?: boolean): Promise<void>;
}

export function importerFor(path: string, slug?: string): Importer {
  return isFolder(path) || isMarkdown(path) ? adrsAt(path) : ledgerIn(path, slug);
}

function adrsAt(path: string): Importer {
  return {
    async rehearse(caller, json) {
      const { importAdrs } = await import('@/server/adr/import');
      printAdrImport(await importAdrs(caller, { path, dryRun: true }), json);
    },
    run: async (api, json) => printAdrImport(await api.adr.import.mutate({ path }), json),
  };
}

function ledgerIn(file: string, slug?: string): Importer {
  return {
    rehearse: async (caller, json) =>
      printReport(await importFile(caller, { file, slug, dryRun: true }), json),
    run: async (api, json) => printReport(await api.data.import.mutate({ file, slug }), json),
  };
}
