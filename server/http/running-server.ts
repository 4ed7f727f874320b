import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import type { Project } from '@/server/config/project';

/** Answers with the ledger file that the server has open. */
export const IDENTITY_PATH = '/api/server';

const LOOPBACK_URL = /^http:\/\/127\.0\.0\.1:\d+\/$/;
const ANSWER_TIMEOUT_MS = 5_000;

/** Tells other processes where this project's server is. */
export function announceServer(project: Project, url: string): void {
  writeFileSync(addressFile(project), `${url}\n`);
}

export function withdrawServer(project: Project, url: string): void {
  if (announcedUrl(project) === url) rmSync(addressFile(project));
}

/** The address of a server that has this project's ledger open. */
export async function findRunningServer(project: Project): Promise<string | undefined> {
  const url = announcedUrl(project);
  if (!url || !LOOPBACK_URL.test(url)) return undefined;

  // After a crash the file stays, and another program or project may have taken the port.
  const ledgerFile = await ledgerServedAt(url).catch(() => undefined);
  return ledgerFile === project.ledgerFile ? url : undefined;
}

/** Uses node:http because loading `fetch` takes longer than most commands do. */
async function ledgerServedAt(url: string): Promise<unknown> {
  const options = { agent: false, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(new URL(IDENTITY_PATH, url), options, resolve).on('error', reject);
  });

  const identity = (await json(response)) as { ledger?: unknown };
  return identity.ledger;
}

function announcedUrl(project: Project): string | undefined {
  const file = addressFile(project);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

function addressFile(project: Project): string {
  return path.join(project.ledgerFolder, 'serve.url');
}
