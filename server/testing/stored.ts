import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { tempProject } from './folders';
import { SAMPLE_FILES } from './samples';

/** What users stored must open whole in every later version. These files are never made again. */
export function storedFile(format: number, name: string): string {
  return path.join(import.meta.dirname, '../transfer/fixtures', `format-${format}`, name);
}

/** The sample project, with a ledger as a release of that format left it. */
export function projectOfFormat(
  format: number,
  name = 'ledger.sqlite.gz',
): ReturnType<typeof tempProject> {
  const project = tempProject(SAMPLE_FILES);
  mkdirSync(project.ledgerFolder);
  writeFileSync(project.ledgerFile, gunzipSync(readFileSync(storedFile(format, name))));
  return project;
}
