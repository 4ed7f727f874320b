import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomUUID,
  sign,
  verify,
  type KeyObject,
} from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';
import type { Manifest } from './format';

export interface Signer {
  identity: Manifest['signer'];
  sign: (text: string) => string;
}

/** One key for all of a user's projects, made when it is first needed. */
export async function signerFor(project: Project): Promise<Signer> {
  const key = await loadKey(keyFileOf(project.globalConfigFile));

  return {
    identity: { name: await nameOfUser(project), publicKey: publicKeyOf(key) },
    sign: (text) => sign(null, Buffer.from(text), key).toString('base64'),
  };
}

export async function isOwnKey(globalConfigFile: string, publicKey: string): Promise<boolean> {
  const file = keyFileOf(globalConfigFile);
  return existsSync(file) && publicKeyOf(await loadKey(file)) === publicKey;
}

export function isSignedBy(publicKey: string, text: string, signature: string): boolean {
  try {
    const key = createPublicKey({
      key: publicKey,
      encoding: 'base64',
      format: 'der',
      type: 'spki',
    });
    const isEd25519 = key.asymmetricKeyType === 'ed25519';
    return isEd25519 && verify(null, Buffer.from(text), key, Buffer.from(signature, 'base64'));
  } catch {
    return false;
  }
}

export function fingerprintOf(publicKey: string): string {
  return createHash('sha256').update(publicKey, 'base64').digest('hex').slice(0, 32);
}

async function loadKey(file: string): Promise<KeyObject> {
  try {
    if (!existsSync(file)) await createKey(file);
    return createPrivateKey(await readFile(file));
  } catch (error) {
    throw new LedgerError(
      'storage_failed',
      `The signing key ${file} could not be used: ${messageOf(error)}.`,
      'Make its folder writable. If the file is damaged, restore it, or remove it to get a new key.',
      { cause: error },
    );
  }
}

/** A link appears whole and never replaces a file, so processes that race all get the same key. */
async function createKey(file: string): Promise<void> {
  const pem = generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' });
  const draft = `${file}.${randomUUID()}`;

  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    await writeFile(draft, pem, { mode: 0o600, flush: true });
    await link(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

async function nameOfUser({ root }: Project): Promise<string> {
  const { stdout } = await execa('git', ['config', 'user.name'], { cwd: root, reject: false });
  return stdout || userInfo().username;
}

function publicKeyOf(key: KeyObject): string {
  return createPublicKey(key).export({ format: 'der', type: 'spki' }).toString('base64');
}

function keyFileOf(globalConfigFile: string): string {
  return path.join(path.dirname(globalConfigFile), 'signing-key.pem');
}
