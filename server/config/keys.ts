import { createHash, randomBytes } from 'node:crypto';
import { mkdir, readFile, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { LedgerError, messageOf } from '@/server/errors';
import type { Project } from './project';

export interface KeyRequest {
  /** What the key is for, such as `serve`. A suffix makes it unique. */
  name: string;
  expiresAt?: Date;
  oneUse?: boolean;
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

/** The secret is returned once and never stored. */
export async function mintKey(
  project: Project,
  request: KeyRequest,
): Promise<{ secret: string; name: string }> {
  const purpose = request.name.toLowerCase().match(/[a-z0-9]+/g) ?? ['key'];
  const name = `${purpose.join('-').slice(0, 40)}-${randomBytes(2).toString('hex')}`;
  const secret = `dlg_${name}_${randomBytes(24).toString('hex')}`;
  const key: StoredKey = {
    hash: hashOf(secret),
    createdAt: new Date().toISOString(),
    expiresAt: request.expiresAt?.toISOString() ?? null,
    oneUse: request.oneUse ?? false,
  };

  const file = keyFile(project, name);
  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, `${JSON.stringify(key)}\n`, { flag: 'wx', mode: 0o600 });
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
  const name = SECRET.exec(secret.trim())?.groups?.name;
  if (!name) return null;

  const file = keyFile(project, name);
  try {
    const key = storedKey.parse(JSON.parse(await readFile(file, 'utf8')));
    if (key.hash !== hashOf(secret.trim())) return null;
    if (key.expiresAt !== null && Date.parse(key.expiresAt) <= Date.now()) return null;

    // Of several processes that present the same key, only one can remove its file.
    if (key.oneUse) await unlink(file);
    return { name };
  } catch {
    // A key whose file is missing or damaged grants nothing.
    return null;
  }
}

function keyFile(project: Project, name: string): string {
  return path.join(project.trustFolder, 'keys', `${name}.json`);
}

function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
