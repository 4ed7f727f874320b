import { homedir } from 'node:os';
import { execa } from 'execa';
import { split } from 'shlex';
import { HAS_PROCESS_GROUPS } from '@/server/agents/processes';
import { childEnvironment } from '@/server/agents/supervise';
import type { Project } from '@/server/config/project';
import { markedRun } from '@/server/config/run-mark';
import { announcedUrl } from '@/server/config/server-address';
import type { Occasion } from './occasions';

/**
 * Starts the person's command, and leaves it to itself: nothing waits for it, and it may outlive
 * this process. It is marked as a run, because it is fed words that agents wrote.
 */
export function startCommand(project: Project, command: string, occasion: Occasion): void {
  // Not the project, where an agent could have left a file for an interpreter to pick up.
  const workdir = homedir();
  const marked = markedRun(split(command));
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
