import { homedir } from 'node:os';
import { execa } from 'execa';
import { join } from 'shlex';
import type { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';
import { LedgerError } from '@/server/errors';
import { clipped } from '@/server/wording';
import type { Step } from './host';

export const HOST_TIME_LIMIT_MS = 60_000;

/** Runs it in the home folder, so that no project's own settings are loaded or trusted. */
export async function runHost(
  program: string,
  { args, env }: Step,
): Promise<{ stdout: string; stderr: string }> {
  const options = { cwd: homedir(), env, input: '', timeout: HOST_TIME_LIMIT_MS };
  const result = await execa(program, args, { ...options, reject: false });
  if (!result.failed) return result;

  if (result.timedOut) throw hostFailed([program, ...args], 'It did not end within a minute.');
  const said = (result.stderr.trim() || result.stdout.trim()).split('\n').at(-1);
  throw hostFailed([program, ...args], said || result.shortMessage);
}

/** `stream` is where that CLI prints its JSON. */
export async function askHost<Answer>(
  program: string,
  args: string[],
  shape: z.ZodType<Answer>,
  stream: 'stdout' | 'stderr' = 'stdout',
): Promise<Answer> {
  const printed = (await runHost(program, { args }))[stream];
  // Warnings may come first, each on a line of its own.
  const answer = parseJsonOrNull(shape, printed.slice(Math.max(0, printed.search(/^[[{]\]?$/m))));
  if (answer === null) throw hostFailed([program, ...args], 'Its answer could not be read.');
  return answer;
}

export function hostFailed(argv: string[], cause = ''): LedgerError {
  return new LedgerError(
    'agent_failed',
    `\`${join(argv)}\` failed: ${clipped(cause, 500)}`,
    `Update ${argv[0]}, see that its settings allow plugins, and try again.`,
  );
}
