import path from 'node:path';
import type { JsonOption } from '../arguments';
import { print, printJson, printNotice } from '../output';
import { newFile, saveFile } from '../save-file';
import type { Session } from '../session';

interface BundleOptions extends JsonOption {
  out?: string;
}

export async function writeBundle(
  { api }: Session,
  problemId: number,
  { out, json }: BundleOptions,
): Promise<void> {
  // First, so that the ledger does not record a bundle that has nowhere to go.
  const named = out === undefined ? undefined : newFile(out);

  const { bundle, digest, fingerprint, fileName } = await api.bundles.create.mutate({ problemId });
  const file = named ?? path.resolve(fileName);
  await saveFile(file, [`${JSON.stringify(bundle, null, 2)}\n`]);

  if (json) return printJson({ file, digest, fingerprint, events: bundle.events.length });
  print(file);
  printNotice(`${bundle.events.length} events, signed with your key ${fingerprint}.`);
}
