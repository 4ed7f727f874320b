import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { projectAt, type Project } from '@/server/config/project';

/** A folder holding `files`, removed when the test ends. */
export function tempFolder(files: Record<string, string | Buffer> = {}): string {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'dlg-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}

/** A project with a global config file and trust folder of its own. */
export function tempProject(files: Record<string, string | Buffer> = {}): Project {
  const DLG_CONFIG = path.join(tempFolder(), 'config.json');
  return projectAt(tempFolder(files), { ...process.env, DLG_CONFIG });
}
