import { LedgerError } from '@/server/errors';
import { withoutCredentials } from './address';
import type { GitResult } from './run';

const SHOWN_CHARACTERS = 600;

const MAY_NOT_WRITE =
  'The remote must let you write under refs/dlg/. Ask for that, or name another remote with --remote.';

/** The last is how a SHA-256 repository reads the greeting of an empty SHA-1 one. */
const OTHER_FORMAT =
  /mismatched algorithms|not support this repository's hash algorithm|unexpected capabilities\^\{\}/;

/** The remote names its objects by another hash than the repository that spoke to it. */
export class OtherObjectFormat extends LedgerError {}

/** A host's rules for commits, which access to the ref does not help with. */
const COMMIT_RULES: [RegExp, string][] = [
  [
    /\b(unsigned|(be|not) signed|signatures?|gpg)\b/i,
    'The remote takes only signed commits. Set commit.gpgSign in git, with a key that needs no question, and add --as-me, which commits as you. Or name another remote with --remote.',
  ],
  [
    /\b(committer|author)(['’]s)?\b|dlg@ledger\.invalid/i,
    'The remote has a rule on who commits. Add --as-me, which commits with git’s user.name and user.email; they must be ones that it knows. Or name another remote with --remote.',
  ],
  [
    /commit message/i,
    'The remote has a rule on commit messages, and the ledger’s is "Add events". Ask for refs/dlg/ to be exempt, or name another remote with --remote.',
  ],
];

/** The first that matches git's words gives the fix. */
const FIXES: [RegExp, string][] = [
  [/cannot run ssh|\bssh: (command )?not found/i, 'Install OpenSSH, and put `ssh` on the PATH.'],
  [
    /host key verification failed/i,
    'Connect once with ssh or `git fetch` in a terminal, to check and accept the host’s key.',
  ],
  [
    /permission denied \(/i,
    'The remote took none of your keys, and ssh cannot ask for a password or a passphrase here. Add your key to an ssh agent, and check that `git fetch` works without a question.',
  ],
  [
    /authentication failed|error: 401/i,
    'The remote refused the password or token. Give your credential helper a valid one, as by running `git fetch` in a terminal.',
  ],
  [
    /could not read (username|password)/i,
    'Git cannot ask for a password here, and one in an address is never kept. Set up a credential helper, and check that `git fetch` works without a question.',
  ],
  [/error: 403/i, MAY_NOT_WRITE],
  [
    /could not resolve|failed to connect|connection (refused|timed out|reset)|unreachable/i,
    'Check the network and the address, then try again.',
  ],
  [
    /not appear to be a git repository|not found|does not exist/i,
    'Check the address and your access to it, or name another remote with --remote.',
  ],
  [/rejected|declined|denied|deny|permission/i, MAY_NOT_WRITE],
  [/no space left/i, 'Free some disk space, then try again.'],
];

/** `attempt` completes "Git could not …". */
export function gitFailure(attempt: string, { stderr, trouble }: GitResult): LedgerError {
  if (trouble === 'missing') {
    const fix = 'Install git 2.31 or later, and put it on the PATH.';
    return new LedgerError('not_configured', 'Git was not found.', fix);
  }
  if (trouble === 'timedOut') {
    const fix = 'Check the network, and that `git fetch` works without a question. Then try again.';
    return new LedgerError('unavailable', `Git could not ${attempt}: no answer came in time.`, fix);
  }

  const said = withoutCredentials(stderr).trim();
  // Only of a push that was turned down: ssh speaks of signatures too.
  const rules = said.includes('[remote rejected]') ? COMMIT_RULES : [];
  const [, fix = 'Put that right, then try again.'] =
    [...rules, ...FIXES].find(([sign]) => sign.test(said)) ?? [];
  const Failure = OTHER_FORMAT.test(said) ? OtherObjectFormat : LedgerError;
  return new Failure('unavailable', `Git could not ${attempt}:\n${endOf(said)}`, fix);
}

/** The cause comes last, after any banner of the server's. */
function endOf(said: string): string {
  if (said.length <= SHOWN_CHARACTERS) return said;
  return `…${said.slice(-SHOWN_CHARACTERS).toWellFormed()}`;
}
