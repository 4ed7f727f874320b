import type { Outputs } from '@/client/api';
import { LedgerError } from '@/server/errors';
import { parseId, problemArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followJob } from '../jobs/follow';
import { oneLine, print, printWarning } from '../output';
import { askPerson, requirePerson } from '../person';
import type { Session } from '../session';

type Plan = Outputs['sending']['previewRevert'];

interface Options extends YesOption {
  implementation?: number;
  undo?: boolean;
  goOn?: boolean;
  dryRun?: boolean;
}

export function revertCommand(context: CliContext): DlgCommand {
  return new DlgCommand('revert', context)
    .description('put back the files that an implementation changed')
    .addArgument(problemArgument())
    .option('--implementation <number>', 'which one (default: the latest that can be)', parseId)
    .option('--undo', 'take back the revert')
    .option('--go-on', 'go ahead despite conflicts or a moved HEAD; those files stay as they are')
    .option('--dry-run', 'only show what would happen')
    .addOption(yesOption())
    .examples('dlg revert 3 --dry-run', 'dlg revert 3', 'dlg revert 3 --undo')
    .connected(revert);
}

async function revert(session: Session, problemId: number, options: Options): Promise<void> {
  if (!options.dryRun) requirePerson(session, options);

  const target = {
    sendingId: await chooseSending(session, problemId, options),
    undo: options.undo,
  };
  const plan = await session.api.sending.previewRevert.query(target);
  const writes = plan.steps.filter(({ action }) => action === 'restore' || action === 'remove');
  const shown = writes.map(({ action, path }) => `${action} ${oneLine(path)}`).join('\n');

  if (options.dryRun) {
    print(shown || 'No file would change.');
    return cautionsOn(plan).forEach(printWarning);
  }

  const question = `Make these changes in ${plan.workdir}?`;
  const api = await askPerson(session, options, question, shown, cautionsOn(plan));
  const { jobId } = await api.sending.revert.mutate({
    ...target,
    digest: plan.digest,
    goOn: options.goOn,
  });

  await followJob(session, jobId, api);
  print(`implementation ${target.sendingId} ${options.undo ? 'is back in place' : 'reverted'}`);
}

async function chooseSending(
  { api }: Session,
  problemId: number,
  options: Options,
): Promise<number> {
  const { implementation, undo } = options;
  const sendings = await api.sending.list.query({ problemId });
  const chosen = sendings.find(({ id, can }) =>
    implementation ? id === implementation : can === (undo ? 'undoRevert' : 'revert'),
  );
  if (chosen) return chosen.id;

  const missing = implementation
    ? `implementation ${implementation}`
    : undo
      ? 'revert to undo'
      : 'changes to revert';
  throw new LedgerError(
    'not_found',
    `Problem #${problemId} has no ${missing}.`,
    'Only an implementation that has ended, and changed files on this machine, can be reverted. ' +
      'Check its page in the workspace: it may have been done already.',
  );
}

function cautionsOn({ steps, headMoved, needsConsent, revertFirst }: Plan): string[] {
  return [
    ...steps.flatMap(({ path, reason }) =>
      reason ? `${oneLine(path)} stays as it is. ${reason}` : [],
    ),
    ...revertFirst.map(({ problemId }) => `Reverting #${problemId} first would clear a conflict.`),
    ...(headMoved ? ['The commit or the branch has changed. A revert leaves commits alone.'] : []),
    ...(needsConsent ? ['The revert goes ahead only with --go-on.'] : []),
  ];
}
