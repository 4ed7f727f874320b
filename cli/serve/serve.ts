import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { KEPT_DAYS } from '@/server/retention/prune';
import { noteListening } from '@/server/telemetry/coverage';
import { conditionOf } from '@/server/backups/condition';
import { warningOfCut } from '@/server/backups/cut';
import { requireOutsideRun } from '@/server/config/inside-run';
import { BY_THE_COMMAND } from '@/server/config/journal';
import { mintKey } from '@/server/config/keys';
import { remember } from '@/server/config/preferences';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { keepTime } from '@/server/rounds/deadline/keep-time';
import { pruneOldCheckpoints } from '@/server/sending/housekeeping';
import { createApp } from '@/server/http/app';
import { listen } from '@/server/http/listen';
import {
  DEFAULT_PORT,
  announceServer,
  findRunningServer,
  withdrawServer,
} from '@/server/http/running-server';
import { keepRecovering } from '@/server/jobs/keep-recovering';
import { keepLongWorkAside } from '@/server/long-work/run';
import type { ProjectLedger } from '@/server/project-ledger';
import { loadWholeRouter } from '@/server/trpc/router';
import { keepPlans } from '@/server/usage-limits/keep-plans';
import { openOrOfferRecovery } from '../backups/recovery';
import type { CliContext } from '../context';
import { print, printError, printWarning } from '../output';
import { openBrowser } from './browser';
import { chooseProject } from './last-project';
import { keepHeapSmall } from '../small-heap';

export interface ServeOptions {
  port?: number;
  browser: boolean;
  lastProject?: boolean;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Time for the first page to be served. */
const LOAD_THE_REST_AFTER_MS = 1000;

/** The build puts the exported pages beside the bundle that this file becomes a part of. */
const WEB_FOLDER = fileURLToPath(new URL('web', import.meta.url));

export async function serve(context: CliContext, options: ServeOptions): Promise<void> {
  const project = options.lastProject ? await chooseProject(context) : await context.project();
  requireOutsideRun(project);

  const runningUrl = await findRunningServer(project);
  if (runningUrl) {
    print(`Decision Ledger is already running for ${project.root}`);
    return signIn(project, runningUrl, options);
  }

  const isFirstStart = !existsSync(project.ledgerFile) && conditionOf(project).kind === 'new';
  const ledger = await openOrOfferRecovery(project);
  const stopRecovering = keepRecovering(ledger.jobs, printError);
  const stopTimer = keepTime(ledger, printError);
  const stopPlans = keepPlans(ledger, printError);
  const stopDispatching = ledger.dispatcher.mindAll(printError);
  const tidying = pruneOldCheckpoints(ledger, KEPT_DAYS).catch(printError);
  try {
    const cut = warningOfCut(project);
    if (cut) printWarning(cut);
    if (isFirstStart) await welcome(ledger, options);
    await serveUntil(Promise.race([stopSignal(), ledger.lost]), ledger, options);
  } finally {
    stopRecovering();
    await stopTimer();
    await stopPlans();
    await stopDispatching();
    await tidying;
    await ledger.close();
  }
}

/** Loaded late, because only a project's first start needs it. */
async function welcome(ledger: ProjectLedger, options: ServeOptions): Promise<void> {
  const { offerImports } = await import('../data/offer-imports');
  await offerImports(ledger);
  if (!options.lastProject) return;

  const { offerDetectedTools } = await import('../config/offer-tools');
  await offerDetectedTools(ledger.project);
}

export async function serveUntil(
  stop: Promise<void>,
  ledger: ProjectLedger,
  options: ServeOptions,
): Promise<void> {
  const { project } = ledger;
  const wantedPort = options.port ?? readSettings(project).port ?? DEFAULT_PORT;
  const endLongWork = keepLongWorkAside();
  const listener = await listen(createApp(ledger, WEB_FOLDER), wantedPort);
  const stopNoting = await noteListening(ledger, listener.port).catch(printError);

  try {
    if (![0, listener.port].includes(wantedPort)) {
      print(`Port ${wantedPort} is in use, so this project gets ${listener.port}.`);
    }
    // The browser keeps drafts by address, so a project stays on its port.
    if (options.port === undefined) await remember(project, { port: listener.port });

    announceServer(project, listener.url);
    print(`Decision Ledger is running for ${project.root} (Ctrl-C stops it)`);
    await signIn(project, listener.url, options);
    setTimeout(() => void loadWholeRouter().catch(printError), LOAD_THE_REST_AFTER_MS).unref();
    await stop.finally(keepHeapSmall());
  } finally {
    // First, so that its callers are still there to be told what came of it.
    await endLongWork();
    await listener.close();
    await stopNoting?.();
    withdrawServer(project, listener.url);
  }
}

/** The key travels in the fragment, which a browser sends to no server. */
async function signIn(project: Project, url: string, options: ServeOptions): Promise<void> {
  const key = await mintKey(project, { name: 'serve', by: BY_THE_COMMAND });
  print(`${url}#key=${key.secret}`);

  if (options.browser) await openBrowser(project, url);
}

export function stopSignal(): Promise<void> {
  // The listeners stay: under npm one Ctrl-C arrives twice, and must not cut the shutdown short.
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
  });
}
