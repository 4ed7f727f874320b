import { InvalidArgumentError } from 'commander';
import {
  jsonOption,
  problemArgument,
  yesOption,
  type JsonOption,
  type YesOption,
} from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followAgents } from '../jobs/follow-agents';
import { oneLine, print, printJson } from '../output';
import { askPerson } from '../person';
import type { Session } from '../session';
import {
  chooseSending,
  implementationOption,
  type ImplementationOption,
  type Sending,
} from './choose';
import { describeReview } from './describe';

interface Options extends YesOption, ImplementationOption, JsonOption {
  removed?: boolean;
}

interface Place {
  path: string;
  line: number;
}

const WITH_DIFF = {
  what: 'diff to read',
  fits: ({ changes }: Sending) => Boolean(changes?.files.length),
};

export function reviewWorkCommand(context: CliContext): DlgCommand {
  return new DlgCommand('review-work', context)
    .description('have the reviewers read an implementation against its brief')
    .addArgument(problemArgument())
    .argument('[reviewers...]', 'default: all that have an approved runner')
    .addOption(implementationOption())
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg review-work 3', 'dlg review-work 3 gemini')
    .connected(review);
}

export function commentCommand(context: CliContext): DlgCommand {
  return new DlgCommand('comment', context)
    .description('comment on a line of an implementation, for `dlg fix`')
    .addArgument(problemArgument())
    .argument('<place>', 'such as src/queue.ts:42', parsePlace)
    .argument('<text...>', 'your comment')
    .option('--removed', 'the line is one that the work removed')
    .addOption(implementationOption())
    .addOption(yesOption())
    .examples('dlg comment 3 src/queue.ts:42 "This retries for ever"')
    .connected(comment);
}

function parsePlace(typed: string): Place {
  const [, path, line] = /^(?:\.\/)?(.+?):0*([1-9]\d{0,8})(?::\d+)?$/.exec(typed.trim()) ?? [];
  if (path && line) return { path, line: Number(line) };
  throw new InvalidArgumentError('Give a file and a line, such as src/queue.ts:42.');
}

async function review(
  session: Session,
  problemId: number,
  named: string[],
  options: Options,
): Promise<void> {
  const { id: sendingId } = await chooseSending(session, problemId, { ...options, ...WITH_DIFF });
  const api = await askPerson(session, options, `Have implementation ${sendingId} reviewed?`);

  const { jobId } = await api.sending.review.mutate({
    sendingId,
    reviewers: named.length > 0 ? named : undefined,
  });
  await followAgents(session, jobId, api, options);

  const sending = await chooseSending(session, problemId, { implementation: sendingId });
  if (options.json) printJson(sending);
  else print(describeReview(sending).join('\n'));
}

async function comment(
  session: Session,
  problemId: number,
  place: Place,
  words: string[],
  options: Options,
): Promise<void> {
  const { id: sendingId } = await chooseSending(session, problemId, { ...options, ...WITH_DIFF });
  const [body, where] = [words.join(' '), oneLine(`${place.path}:${place.line}`)];
  const api = await askPerson(session, options, `Comment on ${where}?`, body);

  await api.sending.comment.mutate({ sendingId, ...place, removed: options.removed, body });
  print(`commented on ${where} of implementation ${sendingId}`);
}
