import { existsSync } from 'node:fs';
import type { Finding } from '@/server/config/diagnose';
import type { Project } from '@/server/config/project';
import type { Settings } from '@/server/config/settings';
import { askProgram } from '../models/ask-program';
import { oneLine } from '../output-text';
import { builtInTools, folderToAsk, builtInToolNamed, toolOf, type BuiltInTool } from '../tools';
import type { Remark } from '../tools/descriptor';
import { billingOf, locateProgram } from './detect';
import { noCommandFor } from './missing';
import { primaryOf } from './participants';
import { savedCommands, setupWarnings } from './warnings';

/** Starts only the programs of approved commands, and asks them nothing that calls a model. */
export async function diagnoseAgents(project: Project, settings: Settings): Promise<Finding[]> {
  const cwd = existsSync(settings.workdir) ? settings.workdir : project.root;
  const programs = new Map(
    savedCommands(settings)
      .filter((saved) => saved.approved)
      .map(({ argv }) => [argv[0] ?? '', builtInToolNamed(toolOf(argv))]),
  );
  const tools = await Promise.all(
    [...programs].map(([program, tool]) => diagnoseProgram(program, tool, cwd)),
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

async function diagnoseProgram(
  program: string,
  tool: BuiltInTool | undefined,
  workdir: string,
): Promise<Finding[]> {
  const location = locateProgram(program, workdir);
  if (!location) return [];
  if (!tool) return [{ subject: program, status: 'ok', detail: location }];

  const cwd = folderToAsk(tool, workdir);
  const { label: subject, programs, isGenuine, versionWarning } = builtInTools[tool];
  const { stdout, failure } = await askProgram({ argv: [location, '--version'], cwd });
  if (failure) {
    return [{ subject, status: 'fault', detail: failure, fix: `Install ${subject} again.` }];
  }

  const [version = ''] = stdout.trim().split('\n', 1);
  if (isGenuine?.(location, version) === false) {
    const detail = `${location} does not look like ${subject}: its version is "${oneLine(version)}".`;
    return [{ subject, status: 'warning', detail, fix: `For ${subject}, use \`${programs[0]}\`.` }];
  }

  const outdated = versionWarning?.(version);
  return [
    { subject, status: 'ok', detail: `${version} at ${location}` },
    ...(outdated ? [{ subject, ...outdated }] : []),
    { subject: `${subject} login`, ...(await diagnoseLogin(tool, location, cwd)) },
  ];
}

async function diagnoseLogin(tool: BuiltInTool, location: string, cwd: string): Promise<Remark> {
  const { label, login } = builtInTools[tool];
  const { question, overlookedKey: key } = login;
  const fix = `Run \`${login.command}\`.`;

  if (!question) {
    const billing = billingOf(tool);
    return { ...billing, detail: `not checked: ${label} cannot be asked. ${billing.detail}` };
  }
  if (key && process.env[key]) return { status: 'ok', detail: `not checked: ${key} is set` };

  const { stdout, exitCode, failure } = await askProgram({ argv: [location, ...question], cwd });
  if (exitCode === 1 || /not (logged in|authenticated)/i.test(stdout)) {
    const detail = `${label} is not logged in.`;
    return login.readAnswer?.(stdout, false) ?? { status: 'fault', detail, fix };
  }
  if (failure) return { status: 'warning', detail: failure, fix };
  return login.readAnswer?.(stdout, true) ?? { status: 'ok', detail: 'logged in' };
}
