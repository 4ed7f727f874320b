import type { Api } from '@/client/api';
import { LedgerError } from '@/server/errors';
import { print, printHeading, printWarning } from '../output';
import type { Problem } from '../problems/describe';
import { choose } from '../questions';
import { askingFor, type Act, type Card, type Undo } from './askings';

/** Shows one card and records the person's choice, or undoes the last. False if they leave it for later. */
export async function settleCard(
  person: Api,
  problem: Problem,
  card: Card,
  undos: Undo[],
): Promise<boolean> {
  const { shown, question, choices } = askingFor(person, problem, card);
  print('');
  printHeading(`#${problem.id}: ${problem.cards.filter(({ waits }) => waits).length} to settle`);
  print(`${shown.join('\n')}\n`);

  const last = undos.at(-1);
  const act = await choose<Act | null>(question, [
    ...choices,
    ...(last ? [{ label: `Undo ${last.of}`, value: () => undoLast(undos) }] : []),
    // Unless the primary advises one, Enter alone takes nobody's side.
    {
      label: 'Leave it for later',
      value: null,
      isDefault: card.kind !== 'question' && card.kind !== 'confirm',
    },
  ]);
  try {
    const undo = await act?.();
    if (undo) undos.push(undo);
  } catch (error) {
    // It changed while the person read it, so it is shown again as it is now.
    if (!(error instanceof LedgerError && error.code === 'stale')) throw error;
    printWarning(error.message);
  }
  return act !== null;
}

/** The last card has no next one to offer its undo, and a run cannot be taken back. */
export async function askBeforeRun(
  { due }: Problem,
  undos: Undo[],
): Promise<'run' | 'undone' | 'stop'> {
  const last = undos.at(-1);
  if (!last) return 'run';

  const way = await choose<'run' | 'undone' | 'stop'>('That was the last card. What now?', [
    { label: due === 'finalise' ? 'Generate the final proposal' : 'Run the agents', value: 'run' },
    { label: `Undo ${last.of}`, value: 'undone' },
    { label: 'Stop here', value: 'stop' },
  ]);
  if (way === 'undone') await undoLast(undos);
  return way;
}

async function undoLast(undos: Undo[]): Promise<void> {
  try {
    await undos.pop()?.act();
  } catch (error) {
    // Something has been built on the choice since, which is no reason to end the sitting.
    if (!(error instanceof LedgerError && ['stale', 'refused'].includes(error.code))) throw error;
    printWarning(error.message);
  }
}
