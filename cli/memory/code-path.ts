import type { Project } from '@/server/config/project';
import { isWithin } from '@/server/folders';
import { resolveTypedPath, type CliContext } from '../context';

/** From the current folder. With `--dir` from outside the project, from its working directory. */
export function typedCodePath(context: CliContext, project: Project, typed: string): string {
  const isOutside = context.namedFolder() !== undefined && !isWithin(project.tree, process.cwd());
  return isOutside ? typed : resolveTypedPath(typed);
}
