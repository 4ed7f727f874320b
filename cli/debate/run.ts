import { idIn, jsonOption, parseDuration, type JsonOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followAgents } from '../jobs/follow-agents';
import { print, printJson, printWarning } from '../output';
import type { Session } from '../session';

interface Options extends JsonOption, YesOption {
  timeout?: number;
  model?: string;
}

export function runCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('run', context);

  return command
    .description("give the handoff to a reviewer's runner, and store its reply")
    .usage('[options] [id] <agent>')
    .argument('[id]', "the problem's number (default: the one opened last in the workspace)")
    .argument('[agent]', "the reviewer's name")
    .option('--timeout <time>', 'such as 90s or 1h30m (default: as in the settings)', parseDuration)
    .option('--model <id>', 'an id from `dlg models --reviewer NAME`')
    .option('-y, --yes', 'approve an inherited runner without asking; this takes DLG_KEY')
    .addOption(jsonOption())
    .examples('dlg run 3 claude', 'dlg run 3 claude --timeout 90s --json')
    .action((first: string | undefined, second: string | undefined, options: Options) => {
      const problemId = idIn(first ?? '');
      const agent = problemId ? second : first;
      if (!agent || (second && !problemId)) {
        return command.error("error: give the problem's number, then the reviewer's name");
      }
      return context.connected((session) => run(session, { problemId, agent }, options));
    });
}

async function run(
  session: Session,
  request: { problemId?: number; agent: string },
  options: Options,
): Promise<void> {
  const { api } = session;
  const { offerApproval } = await import('./approve-runner');
  await offerApproval(session, request.agent, options);

  const { model, timeout: timeoutMs } = options;
  const { job_id: first } = await api.compat.run.mutate({ ...request, model, timeoutMs });
  const { id: jobId } = await followAgents(session, first, api, options);

  const { result } = await api.compat.job.query({ jobId });
  if (!result || !('review_id' in result)) throw new Error(`Job ${jobId} ended with no reply.`);

  result.warnings.forEach(printWarning);
  if (options.json) printJson(result);
  else
    print(
      `review ${result.review_id} stored (${result.meta.bytes} bytes from ${result.meta.agent})`,
    );
}
