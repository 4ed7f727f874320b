import { homedir } from 'node:os';
import { execa } from 'execa';
import { splitCommand } from '@/server/command-words';
import { HAS_PROCESS_GROUPS, endGroup } from '@/server/agents/processes';
import { childEnvironment } from '@/server/agents/supervise';
import type { Project } from '@/server/config/project';
import { markedRun } from '@/server/config/run-mark';
import { announcedUrl } from '@/server/config/server-address';
import type { Occasion } from './occasions';

/** Long enough for a command that waits for a click on what it shows. */
const LONGEST_MS = 10 * 60_000;

/**
 * Starts the person's command. Nothing waits for it, and it may outlive this process; until then a
 * failure is reported and a hang is ended. It is marked as a run, because it is fed words that agents wrote.
 */
export function startCommand(project: Project, command: string, occasion: Occasion): void {
  // Not the project, where an agent could have left a file for an interpreter to pick up.
  const workdir = homedir();
  const marked = markedRun(splitCommand(command));
  const [program = '', ...args] = marked.argv;

  const child = execa(program, args, {
    cwd: workdir,
    env: childEnvironment({ workdir, env: marked.env }),
    extendEnv: false,
    detached: HAS_PROCESS_GROUPS,
    cleanup: false,
    reject: false,
    stdout: 'ignore',
    stderr: 'ignore',
  });
  // The facts are short enough for the pipe to hold, even if the command never reads them.
  child.stdin.end(`${JSON.stringify(factsOf(project, occasion))}\n`);
  child.unref();

  const limit = setTimeout(() => {
    reportFailure(`it had not ended after ${LONGEST_MS / 60_000} minutes`);
    if (child.pid) void endGroup(child.pid);
  }, LONGEST_MS).unref();
  void child.then(({ exitCode, code }) => {
    clearTimeout(limit);
    if (code) reportFailure(`it could not be started (${code})`);
    else if (exitCode) reportFailure(`it exited with ${exitCode}`);
  });
}

function reportFailure(cause: string): void {
  process.stderr.write(`Your notify command failed: ${cause}. Check it with \`dlg doctor\`.\n`);
}

function factsOf(project: Project, occasion: Occasion): object {
  const { id, at, kind, needsYou, headline, message, action, problem, job } = occasion;
  const server = announcedUrl(project);
  return {
    id,
    at,
    kind,
    needs_you: needsYou,
    headline,
    message,
    url: server ? `${server}problems/${problem.id}${action ? `?do=${action}` : ''}` : null,
    project: { name: project.name, root: project.root },
    problem: { id: problem.id, title: problem.title, next_step: problem.nextStep },
    job: job && { id: job.id, kind: job.kind, state: job.state, problem_ids: job.problemIds },
  };
}
