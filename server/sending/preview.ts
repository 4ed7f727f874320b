import { implementersOf, type Implementer } from '@/server/agents/setup/implementers';
import { primaryOf } from '@/server/agents/setup/participants';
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

interface ProblemToSend {
  id: number;
  title: string;
  approvalId: number;
  solution: string;
  triedBefore: boolean;
  /** Its approval came by import or sync. */
  approvedElsewhere: boolean;
  /** Its last sending failed for want of a checkpoint, which a survey cannot always foresee. */
  checkpointFailed: boolean;
  changesSinceApproval: ChangesSinceApproval | null;
}

export interface SendPreview {
  text: string;
  digest: string;
  /** `movedQuotes` were in the files at approval, and are now elsewhere or gone. */
  problems: (ProblemToSend & { movedQuotes: CheckedQuote[] })[];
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
  const { workdir, checks } = settings;

  const { text, digest, described } = await store.read(async (db) => {
    const parcel = await packParcel(db, problemIds);
    const described = [];
    for (const item of parcel.items) described.push(await describe(db, item, settings));
    return { ...parcel, described };
  });

  const problems = [];
  for (const { quotes, problem } of described) {
    problems.push({ ...problem, movedQuotes: await movedSince(workdir, quotes) });
  }

  const otherTool = primaryOf(settings)?.tool === 'codex' ? 'claude' : 'codex';
  return {
    text,
    digest,
    problems,
    workdir,
    ...(await placeOf(project, settings)),
    checks,
    reviewers: described[0]?.reviewers ?? [],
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
): Promise<Pick<SendPreview, 'copy' | 'head' | 'protection'>> {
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
  const last = await db.sending.findFirst({
    where: { problemUid: problem.uid },
    orderBy: { depth: 'desc' },
  });

  return {
    problem: {
      id: problem.number,
      title: problem.title,
      approvalId: approval.number,
      solution: dossier.selected?.title ?? '',
      triedBefore: last !== null,
      approvedElsewhere: await hasArrived(db, approval.eventId),
      checkpointFailed: last?.outcome === 'failed' && last.checkpointEventId === null,
      changesSinceApproval: await changesSinceApproval(db, dossier),
    },
    reviewers: runnersOn(dossier, settings),
    quotes: (await frozenBrief(db, approval.number)).quotes,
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
