import { pipeline } from 'node:stream/promises';
import type { Project } from '@/server/config/project';
import type { Store } from '@/server/store/store';
import { exportLedger, type ExportFormat } from '@/server/transfer/export';
import { leftOutOfGoFormat } from '@/server/transfer/go/left-out';
import { inThisProcess } from '../in-this-process';
import { followingHere } from '../long-work';
import { print, printNotice } from '../output';
import { newFile, saveFile } from '../save-file';

export async function exportTo(
  project: Project,
  { out, format }: { out?: string; format: ExportFormat },
): Promise<void> {
  const file = out === undefined ? undefined : newFile(out);

  await inThisProcess(project, async ({ store }) => {
    await (file ? save(file, store, format) : writeOut(await exportLedger(store, format)));
    if (file) print(file);
    if (format === 'dlg') {
      printNotice(`${await store.readRows(leftOutOfGoFormat)} The default format loses nothing.`);
    }
  });
}

function save(file: string, store: Store, format: ExportFormat): Promise<void> {
  return followingHere('The export was stopped. Nothing was written.', async (pace) => {
    async function* counted(lines: Iterable<string>): AsyncGenerator<string> {
      let done = 0;
      for (const line of lines) {
        await pace.step('Writing lines', done++);
        yield line;
      }
    }
    await saveFile(file, counted(await exportLedger(store.pacedBy(pace), format)));
  });
}

async function writeOut(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
