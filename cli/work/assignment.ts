import { listed } from '@/server/wording';
import { jsonOption, modelOption, yesOption, type JsonOption, type YesOption } from '../arguments';
import type { DlgCommand } from '../dlg-command';
import { answerTo, asksAtTerminal } from '../questions';

export interface AssignmentOptions extends YesOption, JsonOption {
  agent?: string;
  model?: string;
  digest?: string;
  review?: boolean;
}

/** The options of every command that has an agent implement. */
export function assigning(command: DlgCommand, defaultAgent: string): DlgCommand {
  return command
    .option('--agent <name>', `who implements (default: ${defaultAgent})`)
    .addOption(modelOption())
    .option('--digest <digest>', 'refuse unless what is sent has this digest')
    .option('--review', 'have the reviewers read the work (a terminal asks)')
    .option('--no-review', 'do not')
    .addOption(yesOption())
    .addOption(jsonOption());
}

/** A review is paid for, so a script gets one only by asking. */
export async function wantsReview(
  options: AssignmentOptions,
  reviewers: string[],
): Promise<boolean> {
  if (options.review !== undefined) return options.review;
  if (reviewers.length === 0 || !asksAtTerminal(options)) return false;

  const { confirm } = await import('@clack/prompts');
  return answerTo(
    confirm({ message: `Have ${listed(reviewers)} review the work?`, initialValue: true }),
  );
}
