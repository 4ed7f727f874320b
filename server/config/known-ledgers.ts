import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { readJsonOrNull } from './json-file';
import type { Project } from './project';

const location = z.object({ name: z.string(), root: z.string(), ledgerFile: z.string() });

export type LedgerLocation = z.infer<typeof location>;

/** A trust folder's name holds only a digest of the project's path, so the path is kept inside. */
const LOCATION_FILE = 'location.json';

export function noteLocation({ name, root, ledgerFile, trustFolder }: Project): void {
  if (locationIn(trustFolder)) return;

  try {
    mkdirSync(trustFolder, { recursive: true, mode: 0o700 });
    const text = `${JSON.stringify({ name, root, ledgerFile })}\n`;
    writeFileAtomic.sync(path.join(trustFolder, LOCATION_FILE), text, { mode: 0o600 });
  } catch {
    // In an agent's sandbox the trust folder is read-only, and that is no fault.
  }
}

/** The user's ledgers. */
export function knownLedgers(project: Project): LedgerLocation[] {
  const parent = path.dirname(project.trustFolder);
  const names = existsSync(parent) ? readdirSync(parent).sort() : [];
  return names.flatMap((name) => locationIn(path.join(parent, name)) ?? []);
}

function locationIn(trustFolder: string): LedgerLocation | null {
  return readJsonOrNull(path.join(trustFolder, LOCATION_FILE), location);
}
