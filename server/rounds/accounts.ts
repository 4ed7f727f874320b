import { implementersOf } from '@/server/agents/setup/implementers';
import { implementerSource, primarySource, reviewerSource } from '@/server/agents/models/sources';
import { primaryOf, reviewersOf } from '@/server/agents/setup/participants';
import { toolOf } from '@/server/agents/tools';
import type { Settings } from '@/server/config/settings';
import { accountOf } from '@/server/jobs/holds';

export type Role = 'primary' | 'reviewer' | 'implementer';

/** An agent that can be started, and whose usage limit its runs count against. */
export interface Runnable {
  name: string;
  role: Role;
  account: string;
}

export function runnablesOf(settings: Settings): Runnable[] {
  const primary = primaryOf(settings);

  return [
    ...(primary?.kind === 'command'
      ? runnable('primary', primary.name, primarySource(settings, 'analyse'))
      : []),
    ...reviewersOf(settings)
      .filter(({ runner }) => runner === 'approved')
      .flatMap(({ name }) => runnable('reviewer', name, reviewerSource(settings, name))),
    ...implementersOf(settings).flatMap(({ name, isPrimary }) =>
      runnable(
        'implementer',
        name,
        isPrimary ? primarySource(settings, 'implement') : implementerSource(settings, name),
      ),
    ),
  ];
}

function runnable(role: Role, name: string, source: { argv: string[] } | null): Runnable[] {
  if (!source) return [];
  const { argv } = source;
  return [{ name, role, account: accountOf({ name, argv, tool: toolOf(argv) }) }];
}
