import { Option } from 'commander';
import type { Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { parseId } from '../arguments';
import type { Session } from '../session';

export type Sending = Outputs['sending']['list'][number];

export interface ImplementationOption {
  implementation?: number;
}

interface Wanted extends ImplementationOption {
  /** As in "Problem #3 has no …". */
  what?: string;
  /** By default the latest is the one that was sent last. */
  latestBy?: (sending: Sending) => string;
  fits?: (sending: Sending) => boolean;
}

export function implementationOption(): Option {
  const help = 'which one (default: the latest that fits)';
  return new Option('--implementation <number>', help).argParser(parseId);
}

export async function chooseSending(
  session: Session,
  problemId: number,
  wanted: Wanted,
): Promise<Sending> {
  return chooseAmong(
    await session.api.sending.list.query({ problemId }),
    session,
    problemId,
    wanted,
  );
}

export function chooseAmong(
  sendings: Sending[],
  { project }: Session,
  problemId: number,
  { implementation, what = 'implementation', fits = () => true, latestBy = () => '' }: Wanted,
): Sending {
  const chosen = sendings
    .toSorted((a, b) => latestBy(b).localeCompare(latestBy(a)))
    .find((each) => (implementation ? each.id === implementation : fits(each)));
  if (chosen) return chosen;

  throw new LedgerError(
    'not_found',
    `Problem #${problemId} has no ${implementation ? `implementation ${implementation}` : what}.`,
    `Check what has become of its work: ${shownCommand(project, 'show', String(problemId))}`,
  );
}
