import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '@/server/encoding';
import { LedgerError, messageOf } from '@/server/errors';
import type { Project } from './project';

// Apart from the schema, which takes longer to load than a hook may.

export type Scope = 'project' | 'global';

export interface LayerFile {
  scope: Scope;
  path: string;
}

export function layerFileOf(project: Project, scope: Scope): LayerFile {
  const projectFile = path.join(project.trustFolder, 'config.json');
  return { scope, path: scope === 'global' ? project.globalConfigFile : projectFile };
}

/** The file as it is, with the keys that this version does not know. */
export function readStored(file: LayerFile): unknown {
  if (!existsSync(file.path)) return {};

  try {
    const text = decodeText(readFileSync(file.path));
    if (text === null) throw new Error('it is not UTF-8 text');
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    throw malformed(file, messageOf(error));
  }
}

export function workdirOf(project: Project): string {
  const { workdir } = (readStored(layerFileOf(project, 'project')) ?? {}) as { workdir?: unknown };
  return workdir && typeof workdir === 'string'
    ? path.resolve(project.root, workdir)
    : project.tree;
}

export function malformed(file: LayerFile, cause: string): LedgerError {
  return new LedgerError(
    'not_configured',
    `The settings in ${file.path} cannot be read: ${cause}.`,
    'Correct that file (one JSON object, in UTF-8) or move it away. It has not been changed.',
  );
}
