import { join } from 'shlex';
import { acpWord, withoutAcpWord, writingAccess, type Access } from '@/server/agents/acp/access';
import { splitCommand } from '@/server/command-words';
import { LedgerError } from '@/server/errors';
import { saveImplementer } from './implementer-verbs';
import { setPrimaryCommands } from './primary-verbs';
import { saveRunner } from './reviewer-verbs';
import type { Target } from './target';
import { requireCommand } from './typed-command';

/** One word is a whole command line, and several are its words. */
export async function setAcpAgent(
  target: Target,
  role: 'primary' | 'reviewer' | 'implementer',
  name: string,
  words: string[],
  { allowCommands = false }: { allowCommands?: boolean },
): Promise<void> {
  const typed = requireCommand(words.length > 1 ? join(words) : (words[0] ?? ''));
  const command = requireCommand(join(withoutAcpWord(splitCommand(typed))));
  const line = (access: Access): string => `${command} ${acpWord(access)}`;
  const writing = line(writingAccess({ mayRunCommands: allowCommands }));

  if (role === 'primary') return setPrimaryCommands(target, name, line('read'), writing);
  if (role === 'implementer') return saveImplementer(target, name, writing, {});
  if (!allowCommands) return saveRunner(target, name, [line('read')]);
  throw new LedgerError('invalid_input', 'A reviewer only reads.', 'Leave out --allow-commands.');
}
