import { jsonOption, problemArgument, reviewArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { readInput } from '../input';
import { oneLine, print, printExactly, printJson, printWarning } from '../output';
import { hanging } from '../problems/describe';

interface HandoffOptions extends JsonOption {
  peek?: boolean;
  full?: boolean;
}

export function handoffCommand(context: CliContext): DlgCommand {
  return new DlgCommand('handoff', context)
    .description('print the next text for a reviewer, and record it as sent')
    .addArgument(problemArgument())
    .argument('<to>', "the reviewer's name")
    .option('--peek', 'do not record it')
    .option('--full', 'give the whole context, for a new chat, and not only what has changed')
    .addOption(jsonOption())
    .examples('dlg handoff 3 gemini | pbcopy', 'dlg handoff 3 gemini --peek')
    .connected(
      async ({ api }, problemId: number, to: string, { peek, full, json }: HandoffOptions) => {
        const handoff = await api.compat.handoff.mutate({ problemId, to, peek, full });
        if (json) printJson(handoff);
        else printExactly(handoff.text);
      },
    );
}

export function reviewCommand(context: CliContext): DlgCommand {
  return new DlgCommand('review', context)
    .description("store a reviewer's reply")
    .addArgument(problemArgument())
    .argument('<author>', "the reviewer's name")
    .option('--file <path>', 'where the reply is (default: standard input)')
    .addOption(jsonOption())
    .examples('pbpaste | dlg review 3 gemini', 'dlg review 3 gemini --file reply.md')
    .connected(
      async (
        { api },
        problemId: number,
        author: string,
        { file, json }: JsonOption & { file?: string },
      ) => {
        const body = await readInput('the reply', file);
        const review = await api.compat.review.mutate({ problemId, author, body });

        review.warnings.forEach(printWarning);
        if (json) printJson(review);
        else print(`review ${review.id}`);
      },
    );
}

export function parseCommand(context: CliContext): DlgCommand {
  return new DlgCommand('parse', context)
    .description('print the position that a stored reply takes on each point')
    .addArgument(reviewArgument())
    .addOption(jsonOption())
    .examples('dlg parse 14', 'dlg parse 14 --json')
    .connected(async ({ api }, reviewId: number, { json }: JsonOption) => {
      const parsed = await api.compat.parse.query({ reviewId });
      parsed.warnings.forEach(printWarning);
      if (json) return printJson(parsed);

      print(`review ${parsed.review_id} by ${parsed.author}`);
      for (const { key, stance, reason } of parsed.points) {
        print(oneLine(`[${key}] ${stance}: ${reason}`));
      }
      if (parsed.new) print(hanging(`NEW: ${parsed.new}`));
      for (const { key, text, line } of parsed.unclear) {
        print(hanging(`unclear, line ${line}${key ? `, on [${key}]` : ''}: ${text}`));
      }
    });
}
