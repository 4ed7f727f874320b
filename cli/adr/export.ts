import path from 'node:path';
import { writeAdrs, type AdrExportReport, type AdrSource } from '@/server/adr/write/write-folder';
import type { JsonOption } from '../arguments';
import { resolveTypedPath } from '../context';
import { oneLine, print, printJson, printTable, printWarning } from '../output';
import type { Session } from '../session';

interface ExportOptions extends JsonOption {
  out?: string;
}

/** Anyone may read the texts, and this process writes them with its own rights, so no key is needed. */
export async function exportAdrs(
  { api, project }: Session,
  problemId: number | undefined,
  { out, json }: ExportOptions,
): Promise<void> {
  const folder = out
    ? resolveTypedPath(out)
    : path.join(project.root, await api.adr.folder.query());
  const source: AdrSource = {
    root: project.root,
    overview: () => api.adr.overview.query(),
    documents: (problemIds) => api.adr.documents.query({ problemIds }),
    lacking: (heads) => api.adr.lacking.query({ heads }),
  };
  const report = await writeAdrs(folder, source, problemId);
  if (json) return printJson(report);

  printFiles(report);
  for (const { file, reason } of report.outdated) {
    printWarning(oneLine(`${file} is out of date, and is yours to change: ${reason}.`));
  }
}

function printFiles({ folder, files }: AdrExportReport): void {
  if (files.length === 0) return print('Nothing to export: no decision has been approved yet.');

  const written = files.filter(({ outcome }) => outcome === 'created' || outcome === 'updated');
  const unchanged = files.filter(({ outcome }) => outcome === 'unchanged');
  printTable(written.map(({ outcome, problemId, file }) => [outcome, `#${problemId}`, file]));
  print(`${written.length} written and ${unchanged.length} unchanged in ${folder}`);

  for (const { file } of files.filter(({ outcome }) => outcome === 'edited')) {
    printWarning(
      `${file} has been edited since it was exported, so it was left alone. To replace it, delete it and export again.`,
    );
  }
  for (const { file } of files.filter(({ outcome }) => outcome === 'newer')) {
    printWarning(
      `${file} was exported from changes that this copy of the ledger lacks, so it was left alone. Run \`dlg sync\`, and export again.`,
    );
  }
}
