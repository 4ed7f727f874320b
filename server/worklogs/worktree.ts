import { realpath } from 'node:fs/promises';
import { git } from '@/server/checkpoints/tree/git';
import { seenFrom } from '@/server/config/locate';
import type { Project } from '@/server/config/project';
import { isWithin } from '@/server/folders';

/** The copy of the project that a writer is working in. */
export interface Worktree {
  root: string;
  /** The writer's own folder: `root`, or one inside it. */
  folder: string;
  branch?: string;
  commit?: string;
}

/** A linked git worktree or the private copy, if `cwd` lies in one. A folder that is foreign to the project is ignored. */
export async function worktreeOf(project: Project, cwd: string | undefined): Promise<Worktree> {
  const from = cwd === undefined ? project.root : await realpath(cwd).catch(() => project.root);
  const { tree: root } = await seenFrom({ ...project, tree: project.root }, from);

  const [commit, branch] = await revParse(root, 'HEAD', '--abbrev-ref', 'HEAD');
  return {
    root,
    folder: isWithin(root, from) ? from : root,
    branch: branch === 'HEAD' ? undefined : branch,
    commit: commit?.slice(0, 12),
  };
}

async function revParse(folder: string, ...args: string[]): Promise<string[]> {
  return (await git(folder, ['rev-parse', ...args]))?.split('\n') ?? [];
}
