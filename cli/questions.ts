import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '@/server/agents/output-text';
import { LedgerError } from '@/server/errors';
import type { YesOption } from './arguments';
import { oneLine } from './output';

/** As long as a key is held before it repeats. */
const QUIET_MS = 500;
const CTRL_C = '\u0003';

export class Cancelled extends LedgerError {
  constructor() {
    super('refused', 'Cancelled.', 'Run the command again when you are ready.');
  }
}

export function atTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

export function asksAtTerminal({ yes }: YesOption): boolean {
  return atTerminal() && !yes;
}

/** The answer to a prompt. Ctrl-C and Escape end the command. */
export async function answerTo<Answer>(prompt: Promise<Answer>): Promise<Exclude<Answer, symbol>> {
  const answer = await prompt;
  if (typeof answer === 'symbol') throw new Cancelled();
  return answer as Exclude<Answer, symbol>;
}

export async function isConfirmed(message: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return answerTo(confirm({ message: printable(message), initialValue: false }));
}

export async function requireConfirmation(message: string): Promise<void> {
  if (!(await isConfirmed(message))) throw new Cancelled();
}

export interface Choice<Value> {
  label: string;
  hint?: string;
  value: Value;
  /** The cursor starts on the first that has this, or else on the first of all. */
  isDefault?: boolean;
}

/** The value of the one that the person picks. */
export async function choose<Value>(message: string, choices: Choice<Value>[]): Promise<Value> {
  const { select } = await import('@clack/prompts');
  const options = choices.map(({ label, hint }, value) => ({ value, label: oneLine(label), hint }));
  await dropTypedAhead();
  const initialValue = Math.max(
    0,
    choices.findIndex(({ isDefault }) => isDefault),
  );
  const picked = await answerTo(select({ message: oneLine(message), options, initialValue }));
  return (choices[picked] as Choice<Value>).value;
}

/** One line of the person's own words. Empty if they type none. */
export async function askForWords(
  message: string,
  placeholder = 'or nothing, to go back',
): Promise<string> {
  const { text } = await import('@clack/prompts');
  return (await answerTo(text({ message, placeholder }))).trim();
}

/**
 * Keys that were pressed during a wait, or are still held down, must not answer a question that
 * nobody has read. Resolves once the keyboard is quiet.
 */
export async function dropTypedAhead(): Promise<void> {
  let typed: string;
  const collect = (keys: Buffer | string): void => void (typed += keys.toString());

  process.stdin.setRawMode(true).on('data', collect).resume();
  do {
    typed = '';
    await sleep(QUIET_MS);
  } while (typed !== '' && !typed.includes(CTRL_C));
  process.stdin.off('data', collect).setRawMode(false).pause();
  if (typed !== '') throw new Cancelled();
}

/** The values of the choices that the person leaves ticked. */
export async function tick(
  message: string,
  choices: { value: string; label: string; isTicked: boolean }[],
): Promise<string[]> {
  const { multiselect } = await import('@clack/prompts');
  const options = choices.map(({ value, label }) => ({ value, label: oneLine(label) }));
  const initialValues = choices.filter(({ isTicked }) => isTicked).map(({ value }) => value);
  return answerTo(multiselect({ message, options, initialValues, required: false }));
}
