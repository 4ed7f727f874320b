import { verifyKey } from '@/server/config/keys';
import type { Ledger } from '@/server/ledger';
import type { Channel, Origin } from '@/server/store/event';

export interface Context {
  ledger: Ledger;
  /** The person when a valid key came with the call; otherwise an agent. */
  origin: Origin;
}

export async function createContext(
  ledger: Ledger,
  { channel, key }: { channel: Exclude<Channel, 'job' | 'import'>; key?: string },
): Promise<Context> {
  const verified = key && channel !== 'mcp' ? await verifyKey(ledger.project, key) : null;
  const origin: Origin = verified
    ? { actor: 'user', authority: 'person', channel, key: verified.name }
    : { actor: 'agent', authority: 'agent', channel };

  return { ledger, origin };
}
