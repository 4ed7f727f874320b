import { existsSync } from 'node:fs';
import path from 'node:path';
import { findProject } from '@/server/config/locate';
import type { Project } from '@/server/config/project';
import type { PlanningAgent } from '@/server/debate/events';
import { isFolder, isWithin, withAncestors } from '@/server/folders';
import { governingDecisions } from '@/server/memory/governed/governing';
import { peekIfCurrent } from '@/server/store/peek';
import type { Rows } from '@/server/store/rows';
import { contextFor } from '../dialect';
import type { HookInput } from '../input';
import { filesIn, isCompaction } from './events';
import { Told } from './told';

/** The agent waits for the hook after every tool call. */
const GIT_BUDGET_MS = 1500;

/** Gives the agent the decisions that govern the files it has just touched, each once. */
export async function answerOnCode(
  agent: PlanningAgent,
  input: HookInput,
  namedFolder?: string,
): Promise<object | null> {
  const told = new Told(input);
  if (isCompaction(input)) told.forget();

  const files = filesIn(input);
  const project = await projectOf(files, input.cwd, namedFolder);
  if (!project || !existsSync(project.ledgerFile)) return null;

  const look = async (db: Rows): Promise<string> => {
    const found = await governingDecisions(db, project, files, {
      quick: true,
      budgetMs: GIT_BUDGET_MS,
    });
    const { transcript_path: transcript } = input;
    if (found.length > 0 && agent === 'gemini' && typeof transcript === 'string')
      told.forgetIfSummarised(transcript);

    // By its event, so that a decision which has been approved anew is news again.
    const news = found.filter(({ record }) => !told.has(record.eventId));
    return news.length > 0 ? (await import('./tell')).tell(db, news, told) : '';
  };
  const text =
    (await peekIfCurrent(project.ledgerFile, look)) ?? (await afterUpgrade(project, look));
  return text ? contextFor(String(input.hook_event_name))(text) : null;
}

/** A file can lie in another worktree than the session, and a working directory outside its project. */
async function projectOf(
  [file]: string[],
  cwd: string,
  namedFolder?: string,
): Promise<Project | null> {
  if (file === undefined) return null;
  if (namedFolder) return findProject(namedFolder);

  const folder = withAncestors(path.dirname(file)).find(isFolder) ?? cwd;
  return (await findProject(folder)) ?? (isWithin(cwd, folder) ? null : findProject(cwd));
}

async function afterUpgrade(
  project: Project,
  look: (db: Rows) => Promise<string>,
): Promise<string> {
  const { visitProjectLedger } = await import('@/server/project-ledger');
  const ledger = await visitProjectLedger(project, () => undefined);
  return ledger.store.readRows(look).finally(ledger.close);
}
