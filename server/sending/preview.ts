import { implementersOf, type Implementer } from '@/server/agents/setup/implementers';
import { primaryOf } from '@/server/agents/setup/participants';
import { toolNames } from '@/server/agents/tools';
import { surveyProtection, type Protection } from '@/server/checkpoints/survey';
import { readHead, type Head } from '@/server/checkpoints/tree/git';
import type { Project } from '@/server/config/project';
import { copyOf } from '@/server/copies/layout';
import type { Size } from '@/server/copies/originals';
import { firstCopySize } from '@/server/copies/prepare';
import { readSettings, type Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { loadDossier } from '@/server/debate/dossier';
import type { Caller } from '@/server/problems/caller';
import { checkQuotes } from '@/server/problems/quotes/check-quotes';
import type { CheckedQuote } from '@/server/problems/quotes/types';
import type { Db } from '@/server/store/db';
import { hasArrived } from '@/server/store/log';
import { frozenBrief } from '@/server/approval/approve';
import { changesSinceApproval, type ChangesSinceApproval } from '@/server/approval/changes';
import { packParcel, type ParcelItem } from './parcel';
import { runnersOn } from './review';

interface Attempts {
  triedBefore: boolean;
  /** Its last sending failed for want of a checkpoint, which a survey cannot always foresee. */
  checkpointFailed: boolean;
}

interface ProblemToSend extends Attempts {
  id: number;
  title: string;
  approvalId: number;
  solution: string;
  /** Its approval came by import or sync. */
  approvedElsewhere: boolean;
  changesSinceApproval: ChangesSinceApproval | null;
}

export interface SendPreview extends Arrangements {
  text: string;
  digest: string;
  /** `movedQuotes` were in the files at approval, and are now elsewhere or gone. */
  problems: (ProblemToSend & { movedQuotes: CheckedQuote[] })[];
}

/** Who would build it, and where. None of it depends on an approval. */
export interface Arrangements {
  problems: Attempts[];
  workdir: string;
  /** Null when it is built in the working directory itself. */
  copy: {
    /** What has to be copied, the first time. Afterwards only what has changed is. */
    size: Size | null;
    excludes: string[];
    setupCommand: string | null;
  } | null;
  head: Head;
  /** Null once there is a private copy, which has had a checkpoint before. */
  protection: Protection | null;
  checks: string[];
  /** Those who can review the work by themselves. */
  reviewers: string[];
  /** The primary first, if it has a command. With none, the brief is sent by hand. */
  implementers: Implementer[];
  /** What to type for more. */
  commands: Record<'addImplementer' | 'exclude', string>;
}

/** Exactly what sending would send, and what the person should know first. */
export async function previewSending(
  { project, store }: Caller,
  { problemIds }: { problemIds: number[] },
): Promise<SendPreview> {
  const settings = readSettings(project);

  const { text, digest, described } = await store.read(async (db) => {
    const parcel = await packParcel(db, problemIds);
    const described = [];
    for (const item of parcel.items) described.push(await describe(db, item, settings));
    return { ...parcel, described };
  });

  const problems = [];
  for (const { quotes, problem } of described) {
    problems.push({ ...problem, movedQuotes: await movedSince(settings.workdir, quotes) });
  }

  const reviewers = described[0]?.reviewers ?? [];
  return { text, digest, problems, reviewers, ...(await arrangedBy(project, settings)) };
}

/** For a problem that is about to be approved and sent in one go. */
export async function previewArrangements(
  { project, store }: Caller,
  { problemId }: { problemId: number },
): Promise<Arrangements> {
  const settings = readSettings(project);
  const own = await store.read(async (db) => {
    const dossier = await loadDossier(db, problemId);
    return {
      problems: [await attemptsOn(db, dossier.problem)],
      reviewers: runnersOn(dossier, settings),
    };
  });
  return { ...own, ...(await arrangedBy(project, settings)) };
}

async function arrangedBy(
  project: Project,
  settings: Settings,
): Promise<Omit<Arrangements, 'problems' | 'reviewers'>> {
  const otherTool = toolNames.find((tool) => tool !== primaryOf(settings)?.tool) ?? 'TOOL';
  return {
    workdir: settings.workdir,
    ...(await placeOf(project, settings)),
    checks: settings.checks,
    implementers: implementersOf(settings),
    commands: {
      addImplementer: shownCommand(project, 'config', 'add-implementer', otherTool),
      exclude: shownCommand(project, 'config', 'exclude-from-copy', 'PATTERN'),
    },
  };
}

async function placeOf(
  project: Project,
  settings: Settings,
): Promise<Pick<Arrangements, 'copy' | 'head' | 'protection'>> {
  const { workdir, copy_excludes: excludes, copy_setup_command: setupCommand } = settings;
  // Whatever stands in the way of a copy does so for a checkpoint too, and the survey says it.
  const place = settings.implement_in_place
    ? null
    : await copyOf(project, workdir).catch(() => null);
  const copy = place && { size: await firstCopySize(place, excludes), excludes, setupCommand };

  return {
    copy,
    head: await readHead(workdir),
    protection: copy?.size === null ? null : await surveyProtection(project, workdir),
  };
}

async function describe(
  db: Db,
  { problem, approval }: ParcelItem,
  settings: Settings,
): Promise<{ problem: ProblemToSend; quotes: CheckedQuote[]; reviewers: string[] }> {
  const dossier = await loadDossier(db, problem.number);

  return {
    problem: {
      id: problem.number,
      title: problem.title,
      approvalId: approval.number,
      solution: dossier.selected?.title ?? '',
      ...(await attemptsOn(db, problem)),
      approvedElsewhere: await hasArrived(db, approval.eventId),
      changesSinceApproval: await changesSinceApproval(db, dossier),
    },
    reviewers: runnersOn(dossier, settings),
    quotes: (await frozenBrief(db, approval.number)).quotes,
  };
}

async function attemptsOn(db: Db, { uid }: { uid: string }): Promise<Attempts> {
  const last = await db.sending.findFirst({
    where: { problemUid: uid },
    orderBy: { depth: 'desc' },
  });
  return {
    triedBefore: last !== null,
    checkpointFailed: last?.outcome === 'failed' && last.checkpointEventId === null,
  };
}

async function movedSince(workdir: string, atApproval: CheckedQuote[]): Promise<CheckedQuote[]> {
  const found = atApproval.filter(({ check }) => check.line !== null);
  const now = await checkQuotes(workdir, found);

  return now
    .filter(({ check }, index) => check.line !== found[index]?.check.line)
    .map(({ quote, source, check }) => ({
      quote,
      source,
      // Within a wide range, or with no line cited, a quote still verifies after it has moved.
      check:
        check.result === 'verified'
          ? { ...check, result: 'moved', detail: `moved to line ${check.line}` }
          : check,
    }));
}
