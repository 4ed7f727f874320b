import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import type { Finding } from '@/server/config/diagnose';
import type { Project } from '@/server/config/project';
import type { Settings } from '@/server/config/settings';
import { parseJson } from '../adapters/unexpected-output';
import { askProgram } from '../models/ask-program';
import { oneLine } from '../output-text';
import { builtInTools, toolOf, type BuiltInTool } from '../tools';
import { locateProgram } from './detect';
import { noCommandFor } from './missing';
import { primaryOf } from './participants';
import { savedCommands, setupWarnings } from './warnings';

/** The first Claude Code that can be told to take a prompt as it is written. */
const LITERAL_PROMPTS_SINCE = '2.1.248';

/** Gemini CLI has no such question. */
const loginQuestions: Partial<Record<BuiltInTool, string[]>> = {
  codex: ['login', 'status'],
  claude: ['auth', 'status'],
  cursor: ['status'],
};

/** Their login questions overlook these variables, although runs use them. */
const overlookedKeys: Partial<Record<BuiltInTool, string>> = {
  codex: 'CODEX_API_KEY',
  cursor: 'CURSOR_API_KEY',
};

/** Starts only the programs of approved commands, and asks them nothing that calls a model. */
export async function diagnoseAgents(project: Project, settings: Settings): Promise<Finding[]> {
  const cwd = existsSync(settings.workdir) ? settings.workdir : project.root;
  const programs = savedCommands(settings)
    .filter((saved) => saved.approved)
    .flatMap((saved) => saved.argv.slice(0, 1));
  const tools = await Promise.all(
    [...new Set(programs)].map((program) => diagnoseProgram(program, cwd)),
  );

  return [diagnosePrimary(project, settings), ...tools.flat(), ...setupWarnings(project, settings)];
}

function diagnosePrimary(project: Project, settings: Settings): Finding {
  const primary = primaryOf(settings);
  if (primary) {
    const detail = primary.kind === 'chat' ? `${primary.name}, by copy and paste` : primary.name;
    return { subject: 'Primary', status: 'ok', detail };
  }

  const { message, fix } = noCommandFor(project, settings);
  return { subject: 'Primary', status: 'warning', detail: message, fix };
}

async function diagnoseProgram(program: string, cwd: string): Promise<Finding[]> {
  const location = locateProgram(program, cwd);
  const tool = toolOf([program]);
  if (!location) return [];
  if (tool === 'command') return [{ subject: program, status: 'ok', detail: location }];

  const subject = builtInTools[tool].label;
  const { stdout, failure } = await askProgram({ argv: [location, '--version'], cwd });
  if (failure) {
    return [{ subject, status: 'fault', detail: failure, fix: `Install ${subject} again.` }];
  }

  const [version = ''] = stdout.trim().split('\n', 1);
  if (tool === 'cursor' && !isCursor(location, version)) {
    const detail = `${location} does not look like Cursor: its version is "${oneLine(version)}".`;
    return [{ subject, status: 'warning', detail, fix: 'For Cursor, use `cursor-agent`.' }];
  }
  return [
    { subject, status: 'ok', detail: `${version} at ${location}` },
    ...(tool === 'claude' ? expandsMentions(subject, version) : []),
    { subject: `${subject} login`, ...(await diagnoseLogin(tool, location, cwd)) },
  ];
}

/** Grok also installs a program named `agent`. Cursor's versions are dates. */
function isCursor(location: string, version: string): boolean {
  return /cursor/i.test(location + realpathSync(location)) || /^20\d\d\.\d\d\.\d\d/.test(version);
}

function expandsMentions(subject: string, version: string): Finding[] {
  const number = /\d+\.\d+\.\d+/.exec(version)?.[0];
  if (!number || number.localeCompare(LITERAL_PROMPTS_SINCE, 'en', { numeric: true }) >= 0)
    return [];

  const detail = `Before ${LITERAL_PROMPTS_SINCE} it reads any file that a reply or note names as @path.`;
  return [{ subject, status: 'warning', detail, fix: 'Run `claude update`.' }];
}

async function diagnoseLogin(
  tool: BuiltInTool,
  location: string,
  cwd: string,
): Promise<Omit<Finding, 'subject'>> {
  const { label, loginCommand } = builtInTools[tool];
  const fix = `Run \`${loginCommand}\`.`;

  const question = loginQuestions[tool];
  if (!question) return { status: 'ok', detail: `not checked: ${label} cannot be asked` };
  const key = overlookedKeys[tool];
  if (key && process.env[key]) return { status: 'ok', detail: `not checked: ${key} is set` };

  const { stdout, exitCode, failure } = await askProgram({ argv: [location, ...question], cwd });
  if (exitCode === 1 || /not (logged in|authenticated)/i.test(stdout)) {
    if (tool === 'codex' && codexHasOtherProvider()) {
      const detail = `${label} is not logged in to OpenAI. Its settings name another provider, whose key was not checked.`;
      return { status: 'warning', detail, fix: 'If a run is refused, check that key.' };
    }
    return { status: 'fault', detail: `${label} is not logged in.`, fix };
  }
  return failure ? { status: 'warning', detail: failure, fix } : describeLogin(stdout);
}

function codexHasOtherProvider(): boolean {
  const home = process.env.CODEX_HOME || path.join(homedir(), '.codex');
  try {
    const settings = readFileSync(path.join(home, 'config.toml'), 'utf8');
    return /^[ \t]*model_provider *= *["'](?!openai["'])/m.test(settings);
  } catch {
    return false;
  }
}

const claudeLogin = z.object({ authMethod: z.string(), apiKeySource: z.string().nullish() });

/** `claude -p` prefers an exported key to a subscription, and does not ask first. */
function describeLogin(answer: string): Omit<Finding, 'subject'> {
  const login = claudeLogin.safeParse(parseJson(answer)).data;
  if (!login) return { status: 'ok', detail: 'logged in' };

  if (login.apiKeySource === 'ANTHROPIC_API_KEY') {
    return {
      status: 'warning',
      detail: 'Runs are billed to the key in ANTHROPIC_API_KEY, and not to a subscription.',
      fix: 'To use a subscription, unset ANTHROPIC_API_KEY before you start `dlg`.',
    };
  }
  const how = [login.authMethod, login.apiKeySource].filter(Boolean).join(', ');
  return { status: 'ok', detail: `logged in (${oneLine(how)})` };
}
