import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { LedgerError, messageOf } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';
import { requireOutsideRun } from './inside-run';
import { UNKNOWN_AUTHOR, writeJournal, type Author } from './journal';
import { readJsonOrNull } from './json-file';
import type { Project } from './project';
import { shownCommand } from './shown-command';

export interface KeyRequest {
  /** What the key is for, such as `serve`. A suffix makes it unique. */
  name: string;
  expiresAt?: Date;
  oneUse?: boolean;
  by?: Author;
}

export interface KeySummary {
  name: string;
  createdAt: string;
  expiresAt: string | null;
}

const storedKey = z.object({
  hash: z.string(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable(),
  oneUse: z.boolean(),
});

type StoredKey = z.infer<typeof storedKey>;

// A secret starts with its key's name, so checking it reads one file however many keys there are.
const SECRET = /^dlg_(?<name>[a-z0-9-]{1,60})_[0-9a-f]{48}$/;

const ONE_USE_KEY_MS = 5 * 60 * 1000;

/** The secret is returned once and never stored. */
export async function mintKey(
  project: Project,
  request: KeyRequest,
): Promise<{ secret: string; name: string }> {
  requireOutsideRun(project);

  const name = `${slugOf(request.name).slice(0, 40)}-${randomBytes(2).toString('hex')}`;
  const secret = `dlg_${name}_${randomBytes(24).toString('hex')}`;
  const key: StoredKey = {
    hash: sha256(secret),
    createdAt: new Date().toISOString(),
    expiresAt: request.expiresAt?.toISOString() ?? null,
    oneUse: request.oneUse ?? false,
  };

  const file = keyFile(project, name);
  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, `${JSON.stringify(key)}\n`, { flag: 'wx', mode: 0o600 });
    // A one-use key stands for one answer at a terminal, and the event that it makes names it.
    if (!key.oneUse) await noteCreation(project, name, key, request.by);
    return { secret, name };
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return mintKey(project, request);

    throw new LedgerError(
      'storage_failed',
      `A key could not be saved: ${messageOf(error)}.`,
      `Make ${project.trustFolder} writable, or point DLG_CONFIG at a file in a folder that is.`,
      { cause: error },
    );
  }
}

/** Null for a secret that is unknown, expired or used up. A one-use key is spent by this call. */
export async function verifyKey(
  project: Project,
  secret: string,
): Promise<{ name: string } | null> {
  const key = liveKey(project, secret);
  if (!key) return null;

  try {
    // Of several processes that present the same key, only one can remove its file.
    if (key.oneUse) await unlink(keyFile(project, key.name));
    return { name: key.name };
  } catch {
    return null;
  }
}

/** Whether a secret is a valid key that can be used more than once. Spends nothing. */
export function isLastingKey(project: Project, secret: string): boolean {
  return liveKey(project, secret)?.oneUse === false;
}

/** When a lasting key expires, which may be `Infinity`. Null if there is none of that name. */
export function keyEndOf(project: Project, name: string): number | null {
  const key = readKey(project, name);
  if (!key || key.oneUse) return null;
  return key.expiresAt === null ? Infinity : Date.parse(key.expiresAt);
}

/** Stands for one act of the person's that is about to follow. */
export async function mintOneUseKey(project: Project, name: string): Promise<string> {
  const expiresAt = new Date(Date.now() + ONE_USE_KEY_MS);
  return (await mintKey(project, { name, oneUse: true, expiresAt })).secret;
}

/** The keys that can be used more than once, expired ones included, oldest first. */
export async function listKeys(project: Project): Promise<KeySummary[]> {
  const files = existsSync(keyFolder(project)) ? await readdir(keyFolder(project)) : [];

  const keys: KeySummary[] = [];
  for (const name of files.map((file) => path.basename(file, '.json'))) {
    const key = readKey(project, name);
    if (key && !key.oneUse) keys.push({ name, createdAt: key.createdAt, expiresAt: key.expiresAt });
  }
  return keys.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

/** The key of that name or, given a name without its suffix, every key that was made under it. */
export async function keysNamed(project: Project, typed: string): Promise<string[]> {
  const wanted = slugOf(typed);
  const names = (await listKeys(project)).map(({ name }) => name);
  if (names.includes(wanted)) return [wanted];

  const sharing = names.filter((name) => name.replace(/-[0-9a-f]{4}$/, '') === wanted);
  if (sharing.length > 0) return sharing;

  const fix = `See their names: ${shownCommand(project, 'keys', 'list')}`;
  throw new LedgerError('not_found', `There is no key called "${typed}".`, fix);
}

/** Takes effect at once, in a running server too. */
export async function revokeKeys(
  project: Project,
  typed: string,
  by: Author = UNKNOWN_AUTHOR,
): Promise<void> {
  requireOutsideRun(project);

  for (const name of await keysNamed(project, typed)) {
    await unlink(keyFile(project, name));
    await writeJournal(project.trustFolder, by, [
      { action: 'key:revoke', subject: name, reason: 'Revoked the key' },
    ]);
  }
}

function noteCreation(
  project: Project,
  name: string,
  { expiresAt }: StoredKey,
  by: Author = UNKNOWN_AUTHOR,
): Promise<void> {
  const reason = `Made a key that acts as the person${expiresAt ? ` until ${expiresAt}` : ''}`;
  return writeJournal(project.trustFolder, by, [{ action: 'key:create', subject: name, reason }]);
}

function liveKey(project: Project, secret: string): (StoredKey & { name: string }) | null {
  const name = SECRET.exec(secret.trim())?.groups?.name;
  if (!name) return null;

  const key = readKey(project, name);
  if (key?.hash !== sha256(secret.trim())) return null;
  return key.expiresAt !== null && Date.parse(key.expiresAt) <= Date.now()
    ? null
    : { ...key, name };
}

/** A key whose file is missing or damaged grants nothing. */
function readKey(project: Project, name: string): StoredKey | null {
  return readJsonOrNull(keyFile(project, name), storedKey);
}

function slugOf(name: string): string {
  return (name.toLowerCase().match(/[a-z0-9]+/g) ?? ['key']).join('-');
}

function keyFolder(project: Project): string {
  return path.join(project.trustFolder, 'keys');
}

function keyFile(project: Project, name: string): string {
  return path.join(keyFolder(project), `${name}.json`);
}
