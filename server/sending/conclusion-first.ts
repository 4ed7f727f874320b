import { cutToBytes } from '@/server/agents/output-text';
import { joinMessages } from '@/server/agents/speech';
import { limits } from '@/server/limits';

/** All that a run said, opening with the message at `conclusion`, which is what the person wants. */
export function conclusionFirst(messages: readonly string[], conclusion: number): string {
  if (conclusion <= 0) return joinMessages(messages);

  const earlier = ['---', '**Earlier in the run**', ...messages.slice(0, conclusion)];
  return cutToBytes(joinMessages([...messages.slice(conclusion), ...earlier]), limits.textBytes);
}
