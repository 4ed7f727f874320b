import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Project } from './project';

const LOOPBACK_URL = /^http:\/\/127\.0\.0\.1:\d+\/$/;

/** Where the project's server said it was. After a crash, nothing may answer there. */
export function announcedUrl(project: Project): string | undefined {
  const file = addressFile(project);
  const url = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  return LOOPBACK_URL.test(url) ? url : undefined;
}

export function addressFile(project: Project): string {
  return path.join(project.ledgerFolder, 'serve.url');
}
