import { chmodSync } from 'node:fs';
import path from 'node:path';
import { layerFileOf, type Scope } from '@/server/config/layer-file';
import type { Project } from '@/server/config/project';
import { tempFolder, writeFiles } from './folders';

/** Replaces a settings file, as an editor would. Returns its path. */
export function writeSettings(project: Project, scope: Scope, content: object | string): string {
  const file = layerFileOf(project, scope).path;
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  writeFiles(path.dirname(file), { [path.basename(file)]: text });
  return file;
}

/** A shell script under a program's name, alone in a new folder. Returns its path. */
export function fakeProgram(name: string, script: string): string {
  const program = path.join(tempFolder({ [name]: `#!/bin/sh\n${script}\n` }), name);
  chmodSync(program, 0o755);
  return program;
}
