import { isRedacted } from '@/server/bundles/contents';
import type { Bundle } from '@/server/bundles/format';
import { readBundle } from '@/server/bundles/read';
import { bodyOf, replayBundle, type Replay } from '@/server/bundles/replay';
import { isOwnKey } from '@/server/bundles/signing';
import { globalConfigFileOf } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { withScratchLedger } from '@/server/scratch-ledger';
import type { JsonOption } from '../arguments';
import { resolveTypedPath } from '../context';
import {
  oneLine,
  print,
  printExactly,
  printHeading,
  printJson,
  printNotice,
  printTable,
} from '../output';

interface ReplayOptions extends JsonOption {
  signer?: string;
  print?: string;
}

export async function replay(file: string, options: ReplayOptions): Promise<void> {
  const bundle = await readBundle(resolveTypedPath(file));
  const replayed = await withScratchLedger(({ store }) => replayBundle(store, bundle));
  if (options.signer !== undefined) requireSigner(replayed, options.signer);
  if (options.print !== undefined) return printDocument(bundle, options.print);

  const isYours = await isOwnKey(globalConfigFileOf(), bundle.manifest.signer.publicKey);
  if (options.json) printJson({ ...replayed, signer: { ...replayed.signer, isYours } });
  else printReplay(replayed, isYours);
}

function requireSigner({ signer }: Replay, typed: string): void {
  if (typed.toLowerCase().replaceAll(/[\s:-]/g, '') === signer.fingerprint) return;

  throw new LedgerError(
    'refused',
    `The bundle was signed with the key ${signer.fingerprint}, not with ${typed}.`,
    'Ask its sender for the whole fingerprint that `dlg bundle` printed.',
  );
}

function printDocument(bundle: Bundle, typed: string): void {
  const { documents } = bundle.manifest;
  const document = documents.find(({ name }) => name === typed.trim().toLowerCase());
  if (!document) {
    throw new LedgerError(
      'not_found',
      `The bundle has no document called ${typed}.`,
      `It has: ${namesOf(documents)}.`,
    );
  }

  if (isRedacted(document)) printNotice('It was redacted, so this is its masked copy.');
  printExactly(bodyOf(bundle, document));
}

function printReplay(replayed: Replay, isYours: boolean): void {
  const { problem, signer, steps, state } = replayed;
  const whose = isYours ? 'your own' : 'not yours, so check it with its sender';

  printHeading(`#${problem.id} ${problem.title}`);
  print(`Signed by ${oneLine(signer.name)} at ${replayed.createdAt}`);
  print(`Key ${signer.fingerprint}: ${whose}\n`);
  printTable([
    ['When (UTC)', 'Authority', 'Problem', 'Round', 'What'],
    ...steps.map((step) => [
      step.at.slice(0, 19),
      step.authority,
      step.problem,
      step.round,
      step.summary,
    ]),
  ]);

  print(`\nDocuments, for --print: ${namesOf(replayed.documents)}`);
  print(
    `The signature and all ${replayed.events} events are sound. ` +
      `They lead to the state that was signed: ${state.problem}, round ${state.round}.`,
  );
}

function namesOf(documents: Replay['documents']): string {
  const names = documents.map((each) => each.name + (isRedacted(each) ? ' (redacted)' : ''));
  return oneLine(names.join(', ')) || 'none';
}
