import type { Adapter } from './adapters/adapter';
import { exchangeWith } from './exchange';
import { failureOf, promptTooLong } from './failures';
import { fitMessages } from './fit-messages';
import { withPolicyFile } from './gemini-policy';
import { joinMessages } from './speech';
import { supervise, type Exit } from './supervise';
import { adapterOf } from './tools';
import { Transcript } from './transcript';
import type { Agent, Failure, RunRequest, RunResult } from './types';

/** How long a tool may stay alive after its closing event. Some never exit. */
const LINGER_MS = 5000;

/** Enough to reach an error above a screen of help text. */
const STDERR_TAIL_LENGTH = 32_000;

/** Runs an agent on one prompt. Whatever the agent does wrong is in the result, never thrown. */
export async function runAgent(agent: Agent, request: RunRequest): Promise<RunResult> {
  const adapter = await adapterOf(agent.tool);
  const { prompt } = request;
  const limit = adapter?.maxPromptCharacters ?? Infinity;
  const characters = prompt.length > limit ? [...prompt].length : prompt.length;
  if (characters > limit) return neverStarted(promptTooLong(agent, characters, limit));

  const stopEarly = new AbortController();
  const transcript = new Transcript({ ...request, onHopeless: () => stopEarly.abort() });
  const onOver = (): void => stopEarly.abort();
  const exchange = exchangeWith(adapter, { agent, prompt, transcript, onOver });
  const { reader } = exchange;

  let stderrTail = '';
  const linger = setTimeout(() => transcript.verdict && stopEarly.abort(), LINGER_MS);

  const stopped = await launched({ ...agent, argv: exchange.argv }, adapter, (argv, env) =>
    supervise(argv, {
      uid: request.uid,
      workdir: agent.workdir,
      env: { ...agent.env, ...env },
      onlyReads: agent.onlyReads,
      timeoutMs: agent.timeoutMs,
      signal: AbortSignal.any([request.signal, stopEarly.signal]),
      input: exchange.input,
      windDown: exchange.windDown,
      onSpawn: request.onSpawn,
      onStdout(text) {
        const hadVerdict = transcript.verdict !== null;
        reader.stdout(text);
        if (transcript.verdict && !hadVerdict) linger.refresh();
      },
      onStderr(text) {
        stderrTail = (stderrTail + text).slice(-STDERR_TAIL_LENGTH);
        reader.stderr(text);
      },
    }),
  ).finally(() => clearTimeout(linger));

  // A tool that had said its last word is judged by that, and not by how it took being stopped.
  const lingered = stopped.ending === 'aborted' && !request.signal.aborted;
  const exit: Exit = lingered ? { ...stopped, ending: 'exited', exitCode: 0 } : stopped;
  await exchange.finish();

  const { usage, denials, verdict, sight, unread } = transcript;
  const failure = failureOf({ agent, exit, transcript, stderrTail });
  if (!failure && !sight.wasTried) {
    const cause = await exchange.findBlindness?.(agent, request.signal);
    if (cause) sight.failed(cause);
  }

  const endedEarly = verdict === null || exit.ending !== 'exited';
  const said = unread ? [unread] : transcript.messages;
  const { messages, truncated } = fitMessages(said, request.maxAnswerBytes);
  return {
    failure,
    answer: joinMessages(messages),
    messages,
    truncated,
    usage: usage && { ...usage, partial: usage.partial || endedEarly },
    denials,
    notices: transcript.notices,
    editedFiles: [...transcript.edited],
    withoutSight: sight.lostBecause,
    exitCode: stopped.exitCode,
    durationMs: stopped.durationMs,
  };
}

/** Any command may name the policy file, since it may wrap the tool that takes it. */
function launched(
  agent: Agent,
  adapter: Adapter | undefined,
  run: (argv: readonly string[], env?: Agent['env']) => Promise<Exit>,
): Promise<Exit> {
  return withPolicyFile(
    agent.argv,
    (argv) =>
      adapter?.launch?.({ ...agent, argv: [...argv] }, (launch) => run(launch.argv, launch.env)) ??
      run(argv),
  );
}

export function neverStarted(failure: Failure): RunResult {
  return {
    failure,
    answer: '',
    messages: [],
    truncated: false,
    usage: null,
    denials: [],
    notices: [],
    editedFiles: [],
    withoutSight: null,
    exitCode: null,
    durationMs: 0,
  };
}
