import { existsSync } from 'node:fs';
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
  return [
    { subject, status: 'ok', detail: `${version} at ${location}` },
    ...(tool === 'claude' ? expandsMentions(subject, version) : []),
    { subject: `${subject} login`, ...(await diagnoseLogin(tool, location, cwd)) },
  ];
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
  // `codex login status` overlooks this variable, although runs use it.
  if (tool === 'codex' && process.env.CODEX_API_KEY) {
    return { status: 'ok', detail: 'not checked: CODEX_API_KEY is set' };
  }

  const { stdout, exitCode, failure } = await askProgram({ argv: [location, ...question], cwd });
  if (exitCode === 1 || /not (logged in|authenticated)/i.test(stdout)) {
    return { status: 'fault', detail: `${label} is not logged in.`, fix };
  }
  return failure ? { status: 'warning', detail: failure, fix } : describeLogin(stdout);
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
