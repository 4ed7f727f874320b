import { fstatSync } from 'node:fs';
import { AGENT_NAMES } from '@/machines/agent-names';
import type { PlanningAgent } from '@/server/debate/events';
import { isAboutCode } from './code/events';
import { answerOnCode } from './code/answer';
import { readHookInput } from './input';

const AGENTS = Object.keys(AGENT_NAMES);

/** Says nothing unless a plan or the code of a project with a ledger is concerned, and never fails. */
export async function answerHook(name: string, namedFolder?: string): Promise<void> {
  if (!AGENTS.includes(name) || (fstatSync(0).isCharacterDevice() && process.stdin.isTTY)) {
    const { printNotice } = await import('../output');
    return printNotice('This is for the hooks of claude, codex or gemini. See: dlg agent install');
  }

  const input = readHookInput();
  if (!input) return;

  const agent = name as PlanningAgent;
  const answer = await (
    isAboutCode(input)
      ? answerOnCode(agent, input, namedFolder)
      : (await import('./plans')).answerOnPlan(agent, input, namedFolder)
  ).catch(() => null);
  if (!answer) return;

  const { printJson, tolerateClosedOutput } = await import('../output');
  tolerateClosedOutput();
  printJson(answer);
}
