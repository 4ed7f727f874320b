import { Option } from 'commander';
import { noticesOf } from '@/machines/job/notices';
import {
  jsonOption,
  parseId,
  problemArgument,
  yesOption,
  type JsonOption,
  type YesOption,
} from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';
import { print, printJson, printTable } from '../output';
import { askPerson } from '../person';
import type { Session } from '../session';

interface ListOptions extends JsonOption, YesOption {
  problem?: number;
  active?: boolean;
  resume?: boolean;
}

export function jobCommands(context: CliContext): DlgCommand[] {
  return [
    new DlgCommand('jobs', context)
      .description('list the latest jobs, or show one with its output')
      .argument('[job]', "a job's id")
      .option('--problem <id>', "only this problem's", parseId)
      .option('--active', 'only those that have not ended')
      .option('--resume', 'let the runs start that usage limits hold')
      .addOption(yesOption())
      .addOption(jsonOption())
      .examples('dlg jobs --active', 'dlg jobs 5f2c9a01be77')
      .connected((session, jobId: string | undefined, options: ListOptions) => {
        if (options.resume) return resume(session, options);
        return jobId === undefined ? listJobs(session, options) : showJob(session, jobId, options);
      }),

    new DlgCommand('retry', context)
      .description('go on with work that met a usage limit: when that ends, or with another agent')
      .addArgument(problemArgument())
      .argument('[agent]', 'the one that met it, if several did')
      .addOption(
        new Option('--with <agent>', 'now, with this agent in its place').conflicts([
          'wait',
          'later',
          'cancel',
        ]),
      )
      .addOption(
        new Option('--wait', 'wait here until the limit ends').conflicts(['later', 'cancel']),
      )
      .addOption(new Option('--later', 'have the server go on when it ends').conflicts('cancel'))
      .option('--cancel', 'call that off')
      .addOption(yesOption())
      .examples('dlg retry 3', 'dlg retry 3 --with codex', 'dlg retry 3 --later')
      .connected(lazy(async () => (await import('./retry')).retry)),

    new DlgCommand('cancel', context)
      .description('stop a job, whichever process runs it, and wait until it has ended')
      .argument('<job>', "the job's id")
      .addOption(yesOption())
      .examples('dlg cancel 5f2c9a01be77')
      .connected(cancel),
  ];
}

async function listJobs({ api }: Session, { problem, active, json }: ListOptions): Promise<void> {
  const jobs = await api.jobs.list.query({ problemId: problem, active });
  if (json) return printJson(jobs);

  printTable(
    jobs.map(({ id, kind, state, problems, queuedAt, phase, outcome, error }) => [
      id,
      kind,
      state,
      problems.map((each) => `#${each.id}`).join(','),
      queuedAt,
      error?.cause ?? outcome ?? phase ?? '',
    ]),
  );
}

async function showJob({ api }: Session, jobId: string, { json }: JsonOption): Promise<void> {
  const job = await api.jobs.get.query({ jobId });
  if (json) return printJson(job);

  const problems = job.problems.map(({ id }) => `#${id}`).join(', ');
  const kept = job.runs
    .filter(
      ({ partialAnswer }) => partialAnswer !== '' && !job.output.includes(partialAnswer.trim()),
    )
    .map(({ agent, partialAnswer }) => `What ${agent} had written:\n${partialAnswer.trimEnd()}`);
  const details = [
    job.phase,
    job.outcome,
    job.error?.cause,
    job.error?.fix,
    ...noticesOf(job.runs),
    job.output.trimEnd(),
    ...kept,
  ];
  print(
    [`job ${job.id}: ${job.kind} of ${problems}, ${job.state}`, ...details]
      .filter(Boolean)
      .join('\n'),
  );
}

async function resume(session: Session, options: YesOption): Promise<void> {
  const { paused } = await session.api.jobs.queue.query();
  if (!paused) return print('The queue is not paused.');

  const limits = await session.api.limits.list.query();
  const reasons = new Set([
    paused.reason,
    ...limits.flatMap(({ holds, reason }) => (holds.length > 0 ? reason : [])),
  ]);
  const api = await askPerson(session, options, 'Resume the queue?', [...reasons].join('\n'));
  await api.jobs.resumeQueue.mutate();
  print('The queue goes on.');
}

async function cancel(session: Session, jobId: string, options: YesOption): Promise<void> {
  const { kind, keyless, endedAt, state: before } = await session.api.jobs.get.query({ jobId });
  const api =
    keyless || endedAt
      ? session.api
      : await askPerson(session, options, `Cancel this ${kind} job?`);

  // Asking about the job of a dead process has just wound it up.
  if (before !== 'interrupted') await api.jobs.cancel.mutate({ jobId });
  const { id, state } = await session.api.jobs.wait.query({ jobId });
  print(`job ${id} ${state}`);
}
