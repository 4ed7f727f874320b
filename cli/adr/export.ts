import path from 'node:path';
import { usualAdrFolder } from '@/server/adr/usual-folder';
import type { AdrExportReport } from '@/server/adr/write/write-folder';
import type { Project } from '@/server/config/project';
import { runLong } from '@/server/long-work/run';
import type { JsonOption } from '../arguments';
import { resolveTypedPath } from '../context';
import { inThisProcess } from '../in-this-process';
import { following } from '../long-work';
import { oneLine, print, printJson, printTable, printWarning } from '../output';

interface ExportOptions extends JsonOption {
  out?: string;
}

/** Anyone may read the texts, and this process writes them with its own rights, so no key is needed. */
export async function exportAdrs(
  project: Project,
  problemId: number | undefined,
  { out, json }: ExportOptions,
): Promise<void> {
  const folder = out
    ? resolveTypedPath(out)
    : path.join(project.root, usualAdrFolder(project.root));
  const origin = { actor: 'agent', authority: 'agent', channel: 'cli' } as const;
  const report = await inThisProcess(project, ({ store }) =>
    following((workId) =>
      runLong({ project, store, origin }, 'exportAdrs', { folder, problemId }, { workId }),
    ),
  );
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
