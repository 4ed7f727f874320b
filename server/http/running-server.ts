import { createHash, createHmac, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get, type Agent, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import type { Project } from '@/server/config/project';
import { addressFile, announcedUrl } from '@/server/config/server-address';

/** Answers with the ledger file that the server has open. */
export const IDENTITY_PATH = '/api/server';

/** Shows that a request comes from a reader of the trust folder. It admits, and decides nothing. */
export const PASS_HEADER = 'X-Ledger-Pass';

export const DEFAULT_PORT = 8765;

const ANSWER_TIMEOUT_MS = 5_000;

/** Known to this process and, once it has announced a server, to readers of the trust folder. */
const serverSecret = randomBytes(32).toString('hex');

interface Identity {
  ledger?: unknown;
  proof?: unknown;
}

interface Search {
  timeoutMs?: number;
  /** Keeps the connection open, so that a request can follow on it. */
  agent?: Agent;
  /** For a server that is to be sent a key: it must know the secret, even if we cannot read that. */
  needsProof?: boolean;
}

/** Tells other processes where this project's server is. */
export function announceServer(project: Project, url: string): void {
  mkdirSync(project.trustFolder, { recursive: true, mode: 0o700 });
  writeFileSync(secretFile(project), serverSecret, { mode: 0o600 });
  writeFileSync(addressFile(project), `${url}\n`);
}

export function withdrawServer(project: Project, url: string): void {
  if (announcedUrl(project) === url) rmSync(addressFile(project));
}

/** This server's answer at `IDENTITY_PATH`. */
export function identityOf(project: Project, challenge: string | undefined): Identity {
  return { ledger: project.ledgerFile, proof: challenge && proofOf(serverSecret, challenge) };
}

/** What this user's own commands send to the server at `url`, so that they need no key. */
export function passHeaders(project: Project, url: string): Record<string, string> {
  const secret = announcedSecret(project);
  return secret ? { [PASS_HEADER]: passOf(secret, Number(new URL(url).port || 80)) } : {};
}

export function isOwnersPass(pass: string | undefined, port = 0): boolean {
  // Digests are compared, so that the time taken tells nothing of the pass.
  return pass !== undefined && digestOf(pass) === digestOf(passOf(serverSecret, port));
}

/** The address of a server that has this project's ledger open. */
export async function findRunningServer(
  project: Project,
  search: Search = {},
): Promise<string | undefined> {
  const url = announcedUrl(project);
  if (!url) return undefined;

  // After a crash the file stays, and another program or project may have taken the port.
  return (await servesLedger(url, project, search).catch(() => false)) ? url : undefined;
}

/** Uses node:http because loading `fetch` takes longer than most commands do. */
async function servesLedger(url: string, project: Project, search: Search): Promise<boolean> {
  const { timeoutMs = ANSWER_TIMEOUT_MS, agent = false, needsProof } = search;
  const challenge = randomBytes(16).toString('hex');
  const address = new URL(`${IDENTITY_PATH}?challenge=${challenge}`, url);

  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = passHeaders(project, url);
    const request = get(address, { agent, headers }, resolve).on('error', reject);
    const timer = setTimeout(() => request.destroy(), timeoutMs);
    request.on('close', () => clearTimeout(timer));
  });

  const { ledger, proof } = (await json(response)) as Identity;
  if (ledger !== project.ledgerFile) return false;

  // Any program can name the ledger's file, also another user's, which must not be sent our words.
  const secret = announcedSecret(project);
  return secret ? proof === proofOf(secret, challenge) : !needsProof;
}

/** Good for one port, so that it is of no use to a program that has taken an earlier one. */
function passOf(secret: string, port: number): string {
  return digestOf(`pass ${port} ${secret}`);
}

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Undefined under another DLG_CONFIG, and in a sandbox that hides the trust folder. */
function announcedSecret(project: Project): string | undefined {
  try {
    return readFileSync(secretFile(project), 'utf8');
  } catch {
    return undefined;
  }
}

function proofOf(secret: string, challenge: string): string {
  return createHmac('sha256', secret).update(challenge).digest('hex');
}

function secretFile(project: Project): string {
  return path.join(project.trustFolder, 'server-secret');
}
