import { keysNamed, listKeys, mintKey, revokeKeys, verifyKey } from '@/server/config/keys';
import type { KeySummary } from '@/server/config/keys';
import type { Project } from '@/server/config/project';
import type { JsonOption, YesOption } from '../arguments';
import { authorOf } from '../config/author';
import { print, printJson, printNotice, printTable } from '../output';
import { askPerson, invalidKey } from '../person';
import { keyInEnvironment, type Session } from '../session';

interface CreateOptions extends YesOption, JsonOption {
  expires?: number;
}

export async function createKey(
  session: Session,
  name: string,
  options: CreateOptions,
): Promise<void> {
  // A key belongs to one project, so the wrong folder should fail now, and not at the key's first use.
  await session.api.ledger.info.query();
  await askPerson(session, options, `Create a key that can act as you in ${session.project.root}?`);

  const key = await issueKey(session.project, name, options.expires);
  if (options.json) return printJson(key);

  print(key.secret);
  printNotice(
    `This is ${key.name}, which ${expiryOf(key)}. It is not shown again. Put it in DLG_KEY.`,
  );
}

export async function printKeys(project: Project, { json }: JsonOption): Promise<void> {
  const keys = await listKeys(project);
  if (json) return printJson(keys);

  printTable(keys.map((key) => [key.name, `created ${key.createdAt}`, expiryOf(key)]));
}

export async function revoke(session: Session, typed: string, options: YesOption): Promise<void> {
  const names = await keysNamed(session.project, typed);
  await askPerson(session, options, `Revoke ${names.join(', ')}?`);
  await verifiedKey(session.project);

  await revokeKeys(session.project, typed, await authorOf(session.project, true));
  for (const name of names) print(`revoked ${name}`);
}

/** Once the person has been asked. A key that is made with another does not outlast it. */
export async function issueKey(
  project: Project,
  name: string,
  lifetimeMs = Infinity,
): Promise<{ name: string; secret: string; expiresAt: string | null }> {
  const parentExpiry = (await verifiedKey(project))?.expiresAt;
  const end = Math.min(Date.now() + lifetimeMs, parentExpiry ? Date.parse(parentExpiry) : Infinity);
  const expiresAt = end === Infinity ? undefined : new Date(end);

  const key = await mintKey(project, { name, expiresAt, by: await authorOf(project, true) });
  return { ...key, expiresAt: expiresAt?.toISOString() ?? null };
}

/** Keys are kept outside the ledger, so no procedure checks DLG_KEY for these commands. */
export async function verifiedKey(project: Project): Promise<KeySummary | undefined> {
  const secret = keyInEnvironment();
  if (!secret) return undefined;

  const verified = await verifyKey(project, secret);
  if (!verified) throw invalidKey();
  return (await listKeys(project)).find(({ name }) => name === verified.name);
}

function expiryOf({ expiresAt }: { expiresAt: string | null }): string {
  if (expiresAt === null) return 'never expires';
  return `${Date.parse(expiresAt) > Date.now() ? 'expires' : 'expired'} ${expiresAt}`;
}
