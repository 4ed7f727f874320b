import type { Project } from '@/server/config/project';

/** What the program's frame hands to every command. */
export interface CliContext {
  /** The project named by `--dir`, or else the one that the current folder belongs to. */
  project(): Promise<Project>;
}
