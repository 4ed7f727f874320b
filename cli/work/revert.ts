import type { Outputs } from '@/client/api';
import { collect, problemArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followJob } from '../jobs/follow';
import { oneLine, print, printNotice, printWarning } from '../output';
import { askPerson, requirePerson } from '../person';
import { asksAtTerminal, tick } from '../questions';
import type { Session } from '../session';
import { chooseSending, implementationOption, type ImplementationOption } from './choose';
import { describeConflicts, describeWrites } from './plan';

type Plan = Outputs['sending']['previewRevert'];

interface Options extends YesOption, ImplementationOption {
  undo?: boolean;
  goOn?: boolean;
  dryRun?: boolean;
  file?: string[];
  all?: boolean;
  restIsMine?: boolean;
}

export function revertCommand(context: CliContext): DlgCommand {
  return new DlgCommand('revert', context)
    .description('take an implementation’s lines back out of your files')
    .addArgument(problemArgument())
    .addOption(implementationOption())
    .option('--undo', 'take back the revert')
    .option('--file <path>', 'only this file, as the preview names it; can be repeated', collect)
    .option('--all', 'for work made in place: every file that changed, whoever changed it')
    .option('--rest-is-mine', 'for work made in place: the other changes are your own')
    .option(
      '--go-on',
      'go ahead despite conflicts, missing work or a moved HEAD; those files stay as they are',
    )
    .option('--dry-run', 'only show what would happen')
    .addOption(yesOption())
    .examples('dlg revert 3 --dry-run', 'dlg revert 3', 'dlg revert 3 --undo')
    .connected(revert);
}

async function revert(session: Session, problemId: number, options: Options): Promise<void> {
  const { undo, goOn, dryRun } = options;
  if (!dryRun) requirePerson(session, options);

  const { id: sendingId } = await chooseSending(session, problemId, {
    ...options,
    what: undo ? 'revert to undo' : 'changes to revert',
    fits: ({ can, partlyReverted }) => partlyReverted || can === (undo ? 'undoRevert' : 'revert'),
    latestBy: undo ? ({ restoredAt }) => restoredAt ?? '' : undefined,
  });
  const plan = await session.api.sending.previewRevert.query({ sendingId, undo });
  const ticks = await askForTicks(plan, options);
  const paths = ticks ?? (options.all ? plan.files : options.file);
  const restIsMine = ticks !== undefined || options.restIsMine;

  const taken = new Set(paths ?? plan.named ?? plan.files);
  const untaken = plan.files.filter((file) => !taken.has(file));
  const steps = plan.steps.filter(({ path, isFolder }) =>
    isFolder ? untaken.length === 0 : !untaken.includes(path),
  );
  const shown = describeWrites(steps, { restore: 'restore', remove: 'remove' });
  const cautions = cautionsOn({ ...plan, steps }, plan.named && !restIsMine ? untaken : []);
  if (dryRun) {
    printNotice(`In ${oneLine(plan.workdir)}:`);
    print(shown || 'No file would change.');
    return cautions.forEach(printWarning);
  }

  const api = await askPerson(
    session,
    options,
    `Make these changes in ${plan.workdir}?`,
    shown,
    cautions,
  );
  const { jobId } = await api.sending.revert.mutate({
    sendingId,
    undo,
    digest: plan.digest,
    goOn,
    paths,
    restIsMine,
  });
  await followJob(session, jobId, api);

  const { reverted, partlyReverted } = await chooseSending(session, problemId, {
    implementation: sendingId,
  });
  const isWhole = !partlyReverted && reverted !== Boolean(undo);
  const done = undo ? 'is back in place' : 'reverted';
  print(
    `implementation ${sendingId} ${isWhole ? done : partlyReverted ? 'is partly in your files' : 'is unchanged'}`,
  );
}

/** Undefined if there is nothing to ask, or nobody. */
async function askForTicks(
  { files, named }: Plan,
  options: Options,
): Promise<string[] | undefined> {
  if (
    options.all ||
    options.file ||
    !named ||
    files.length === 0 ||
    options.dryRun ||
    !asksAtTerminal(options)
  )
    return undefined;

  const choices = files.map((file) => ({
    value: file,
    label: file,
    isTicked: named.includes(file),
  }));
  return tick(
    'It worked in your own files. Tick all changes that are the agent’s; the rest count as yours.',
    choices,
  );
}

function cautionsOn(
  { steps, headMoved, missing, needsConsent, revertFirst }: Plan,
  unnamed: string[],
): string[] {
  return [
    ...describeConflicts(steps, 'the revert’s'),
    ...unnamed.map(
      (file) =>
        `${oneLine(file)} stays: nothing says whose change it is. --file or --all takes it, and --rest-is-mine leaves it for good.`,
    ),
    ...missing.map(
      (file) =>
        `${oneLine(file)} no longer has its change. If you moved or stashed that, it stays there.`,
    ),
    ...revertFirst.map(({ problemId }) => `Reverting #${problemId} first would clear a conflict.`),
    ...(headMoved ? ['The commit or the branch has changed. A revert leaves commits alone.'] : []),
    ...(needsConsent ? ['The revert goes ahead only with --go-on.'] : []),
  ];
}
