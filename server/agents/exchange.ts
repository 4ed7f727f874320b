import type { Adapter, OutputReader } from './adapters/adapter';
import { createPlainReader } from './adapters/command';
import type { Supervision } from './supervise';
import type { Transcript } from './transcript';
import type { Agent } from './types';

/** How the prompt of one run gets to its process, and the answer back. */
interface Exchange extends Pick<Supervision, 'input' | 'windDown'> {
  argv: string[];
  reader: OutputReader;
  /** After the process has gone. Resolves when all that it printed has been read. */
  finish: () => Promise<void>;
  findBlindness?: (agent: Agent, signal: AbortSignal) => Promise<string | null>;
}

interface Occasion {
  agent: Agent;
  prompt: string;
  transcript: Transcript;
  /** The tool has said its last word, and would now wait for another prompt. */
  onOver: () => void;
}

export function exchangeWith(
  adapter: Adapter | undefined,
  { agent, prompt, transcript, onOver }: Occasion,
): Exchange {
  if (adapter && 'converse' in adapter) {
    const conversation = adapter.converse(transcript, agent, prompt);
    let held = Promise.resolve();
    return {
      argv: agent.argv,
      reader: conversation,
      input: (stdin) => void (held = conversation.hold(stdin).then(onOver)),
      windDown: () => (conversation.cancel() ? held : Promise.resolve()),
      finish() {
        conversation.end();
        return held;
      },
    };
  }

  const argv = adapter?.streamingArgv(agent.argv);
  const reader = adapter && argv ? adapter.createReader(transcript) : createPlainReader(transcript);
  return {
    argv: argv ?? agent.argv,
    reader,
    input: adapter?.inputFor?.(prompt, { streaming: Boolean(argv) }) ?? prompt,
    finish: () => Promise.resolve(reader.end()),
    findBlindness: argv ? adapter?.findBlindness : undefined,
  };
}
