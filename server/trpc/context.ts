import { verifyKey } from '@/server/config/keys';
import { seenFrom } from '@/server/config/locate';
import type { Ledger } from '@/server/ledger';
import type { Channel, Origin } from '@/server/store/event';

export interface Context {
  ledger: Ledger;
  /** The person when a valid key came with the call; otherwise an agent. */
  origin: Origin;
  /** The caller descends from an analysis or a review. */
  onlyReads?: boolean;
}

interface Call {
  channel: Exclude<Channel, 'job' | 'import'>;
  key?: string;
  /** The worktree that a command was run in. */
  tree?: string;
  onlyReads?: boolean;
}

export async function createContext(
  ledger: Ledger,
  { channel, key, tree, onlyReads }: Call,
): Promise<Context> {
  const verified = key && channel !== 'mcp' ? await verifyKey(ledger.project, key) : null;
  const origin: Origin = verified
    ? { actor: 'user', authority: 'person', channel, key: verified.name }
    : { actor: 'agent', authority: 'agent', channel };

  const project = tree ? await seenFrom(ledger.project, tree) : ledger.project;
  return {
    ledger: project === ledger.project ? ledger : { ...ledger, project },
    origin,
    onlyReads,
  };
}
