import { existsSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { readJsonOrNull, writePrivateJson } from '@/server/config/json-file';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';
import { isAddress, withoutCredentials } from './git/address';
import { syncFolderOf } from './git/cache';
import { valuesOf, type Checkout } from './git/checkout';
import type { Setting } from './git/run';

/** What git accepts as the last part of a ref, in one case only, as some disks have no other. */
const NAME = /^(?!.*\.\.)(?!.*\.(lock)?$)[a-z0-9][\w.@+-]{0,119}$/;

export const targetChoice = z.object({
  /** One of the project's remotes, or any address that git takes. */
  remote: z
    .string()
    .trim()
    .regex(/^[^-\p{Cc}][^\p{Cc}]{0,2000}$/u, 'must be the name or the address of a git remote')
    .optional(),
  name: z
    .string()
    .trim()
    .toLowerCase()
    .transform((name) => name.replace(/^refs\/dlg\//, ''))
    .pipe(z.string().regex(NAME, 'may have only letters, digits and . _ - + @'))
    .optional(),
  /** Commit with the user's git identity, for a host that has rules on committers. */
  asMe: z.boolean().optional(),
});

export type TargetChoice = z.infer<typeof targetChoice>;

const remembered = targetChoice.omit({ asMe: true }).extend({
  /** The address to which commits go with the user's identity. */
  namedAt: z.string().optional(),
  /** The address and the name to which the person agreed to push. */
  agreedTo: z.string().optional(),
});

type Remembered = z.infer<typeof remembered>;

export interface Target {
  remote: string;
  name: string;
  /** For git: the address, with any credentials, and how to reach it. */
  options: Setting[];
}

/** What was chosen now, else what was chosen before, else `origin` and git's `user.email`. */
export function resolveTarget(project: Project, checkout: Checkout, choice: TargetChoice): Target {
  const before = readRemembered(project);
  const remote = choice.remote ?? before.remote ?? 'origin';

  return {
    options: optionsOf(project, checkout, remote),
    remote: withoutCredentials(remote),
    name: choice.name ?? before.name ?? defaultName(project, checkout),
  };
}

export function readRemembered(project: Project): Remembered {
  const file = fileOf(project);
  const stored = existsSync(file) ? readJsonOrNull(file, remembered) : {};
  if (stored) return stored;

  const fix = 'Remove it, and name the remote again with --remote.';
  throw new LedgerError('storage_failed', `${file} is damaged.`, fix);
}

export async function remember(project: Project, change: Remembered): Promise<void> {
  const before = readRemembered(project);
  const after = { ...before, ...change };
  if (!isDeepStrictEqual(after, before)) await writePrivateJson(fileOf(project), after);
}

function fileOf(project: Project): string {
  return path.join(syncFolderOf(project), 'target.json');
}

function optionsOf(project: Project, checkout: Checkout, remote: string): Setting[] {
  const given = (key: string): string[] => valuesOf(checkout, `remote.${remote}.${key}`);

  // The ledger is read back from where it is written, and written to one place only.
  const [url = isAddress(remote) ? remote : undefined] = [...given('pushurl'), ...given('url')];
  if (url === undefined) {
    throw new LedgerError(
      'not_configured',
      `${project.name} has no git remote called "${remote}".`,
      `Add it with \`git remote add\`, or give an address: ${shownCommand(project, 'sync', '--remote', 'ADDRESS')}`,
    );
  }

  const ways = ['proxy', 'uploadpack', 'receivepack'];
  return [['url', url], ...ways.flatMap((key) => given(key).map((way): Setting => [key, way]))];
}

/** A project in a subfolder adds that, since one repository may have several ledgers. */
function defaultName(project: Project, checkout: Checkout): string {
  const email = valuesOf(checkout, 'user.email').at(-1)?.trim();
  if (!email) {
    throw new LedgerError(
      'not_configured',
      'The ledger is named for you on the remote, but git has no user.email.',
      `Set it with \`git config user.email\`, or choose a name: ${shownCommand(project, 'sync', '--name', 'NAME')}`,
    );
  }

  const folders = checkout.prefix.split('/').filter(Boolean);
  const name = [email, ...folders].join('+').toLowerCase();
  if (NAME.test(name)) return name;

  const words = name.match(/[a-z0-9]+/g) ?? [];
  return [...words, sha256(name).slice(0, 8)].join('-').slice(-100).replace(/^-/, '');
}
