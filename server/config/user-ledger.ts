import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { globalConfigFileOf, projectAt, type Project } from './project';

/** Where the records go that are made outside any project. Its folder is made if it is not there. */
export function userProject(): Project {
  const folder = path.join(path.dirname(globalConfigFileOf()), 'memory');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return projectAt(folder);
}
