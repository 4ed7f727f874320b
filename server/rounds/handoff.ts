import { reviewsBy } from '@/machines/round/board';
import { reviewersOf } from '@/server/agents/setup/participants';
import { readSettings, type Settings } from '@/server/config/settings';
import { namingFor } from '@/server/debate/aliases';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { handoffRecorded } from '@/server/debate/events';
import { followSettings, requireReviewer } from '@/server/debate/panel';
import { handoffStateOf, type HandoffState } from '@/server/debate/views/reviewers';
import { LedgerError } from '@/server/errors';
import { requireWithinTextLimit } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import { notFound, streamOfProblem } from '@/server/problems/find';
import { readAttachment } from '@/server/problems/quotes/read-attachment';
import type { Db } from '@/server/store/db';
import type { Origin } from '@/server/store/event';
import type { Handoff } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { newIdentity } from '@/server/store/numbers';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import {
  composeDelta,
  composeFull,
  type Attachment,
  type Composed,
  type Occasion,
} from '@/server/prompts/handoff/compose';
import { NOTHING_STANDS, standingInDebate, type Standing } from '@/server/prompts/standing/compose';
import { noteShown } from '@/server/search/shown-decisions';
import { canBeBuiltOn } from '@/server/prompts/handoff/seen';

export interface HandoffRequest {
  problemId: number;
  reviewer: string;
  /** The whole context again, for a new chat. */
  full?: boolean;
  /** Project files, as `path` or `path:10-20`. */
  attachments?: string[];
}

export interface HandoffView {
  /** Null until it has been recorded. */
  id: number | null;
  reviewer: string;
  /** Before this handoff. */
  state: HandoffState;
  mode: string;
  blind: boolean;
  text: string;
  bytes: number;
}

/** What would be copied next, without recording anything. */
export async function peekHandoff(
  { project, store }: Caller,
  request: HandoffRequest,
): Promise<HandoffView> {
  const settings = readSettings(project);
  const attachments = await readAttachments(settings, request);
  return store.readRows(async (db) => {
    const dossier = await loadDossier(db, request.problemId);
    const standing = await standingInDebate(db, project, dossier);
    return (await nextHandoff(db, dossier, settings, request, { standing, attachments })).view;
  });
}

/** Writes and records the text in one step, so the record is exactly what the caller gets to copy. */
export async function copyHandoff(caller: Caller, request: HandoffRequest): Promise<HandoffView> {
  const settings = readSettings(caller.project);
  const attachments = await readAttachments(settings, request);
  const standing = await caller.store.readRows(async (db) =>
    standingInDebate(db, caller.project, await loadDossier(db, request.problemId)),
  );

  return caller.store.write(caller.origin, async (tx) => {
    await followSettings(tx, settings, request.problemId);
    const dossier = await loadDossier(tx.db, request.problemId);
    const { view, fresh } = await nextHandoff(tx.db, dossier, settings, request, {
      standing,
      attachments,
    });
    if (!fresh) return view;
    return { ...view, id: await recordHandoff(tx, fresh.occasion, fresh.composed) };
  });
}

export async function recordedHandoff(
  db: Db,
  handoffId: number,
): Promise<{ reviewer: string; text: string }> {
  const handoff = await db.handoff.findUnique({ where: { number: handoffId } });
  if (!handoff) throw notFound('handoff', handoffId);
  return { reviewer: handoff.reviewer, text: await textOf(db, handoff.eventId, 'handoff') };
}

export function occasionFor(dossier: Dossier, settings: Settings, typedName: string): Occasion {
  const { context } = dossier.round;
  const name = requireReviewer(settings, context, typedName);
  if (!dossier.latest) {
    throw new LedgerError(
      'refused',
      'There is nothing to review yet.',
      'Analyse the problem first. To have a plan or a diff of your own reviewed, use `dlg challenge`.',
    );
  }

  const setup = reviewersOf(settings).find((each) => each.name === name);
  const to = {
    name,
    hasCode: setup?.hasCode ?? false,
    focus: setup?.focus ?? null,
    blind: reviewsBy(context, name).length === 0,
    nameOf: namingFor(context, settings.anonymous_reviewers),
  };
  return { dossier, analysis: dossier.latest, to, attachments: [], standing: NOTHING_STANDS };
}

/** `job` is the origin of the job that gave it to a runner; without one, it was copied by hand. */
export async function recordHandoff(
  tx: Transaction,
  { dossier, analysis, to, standing }: Occasion,
  { text, mode, asked, seen }: Composed,
  job?: Origin,
): Promise<number> {
  const byHand = job === undefined;
  const identity = await newIdentity(tx.db, 'contribution');

  // A runner's handoff is recorded when its run ends, and the person may have asked meanwhile.
  const queries = await tx.db.query.findMany({
    where: { problemUid: dossier.problem.uid, reviewer: to.name },
  });
  const missedQuery = queries.some(({ uid }) => !dossier.queries.some((each) => each.uid === uid));

  await tx.append(handoffRecorded, {
    stream: streamOfProblem(dossier.problem),
    data: {
      ...identity,
      reviewer: to.name,
      analysis: analysis.uid,
      mode,
      byHand,
      blind: to.blind,
      asked,
      ...(missedQuery && { missedQuery }),
    },
    texts: { handoff: text, seen: JSON.stringify(seen) },
    origin: job,
  });
  await noteShown(tx, dossier.problem, [...standing.entries, ...standing.titles]);
  return identity.number;
}

/** What kind of handoff comes next, without the cost of writing it. */
export function outlineOfHandoff(
  dossier: Dossier,
  reviewer: string,
  { full = false, hasAttachments = false } = {},
): { state: HandoffState; mode: string; repeats?: Handoff; buildsOn?: Handoff } {
  const state = handoffStateOf(dossier, reviewer);

  // A runner's process is gone, so only what was copied by hand can be built on.
  const own = dossier.handoffs.filter((each) => each.reviewer === reviewer);
  const last = own.findLast(({ byHand }) => byHand);
  if (!last || full) return { state, mode: 'full' };

  const isRepeat = (state === 'sent' || state === 'replied') && !hasAttachments;
  if (isRepeat && last === own.at(-1)) return { state, mode: last.mode, repeats: last };
  return canBeBuiltOn(last) ? { state, mode: 'delta', buildsOn: last } : { state, mode: 'full' };
}

export async function nextHandoff(
  db: Rows,
  dossier: Dossier,
  settings: Settings,
  request: Pick<HandoffRequest, 'reviewer' | 'full'>,
  { standing, attachments = [] }: { standing: Standing; attachments?: Attachment[] },
): Promise<{ view: HandoffView; fresh?: { occasion: Occasion; composed: Composed } }> {
  const occasion = { ...occasionFor(dossier, settings, request.reviewer), standing, attachments };
  const reviewer = occasion.to.name;
  const { state, repeats, buildsOn } = outlineOfHandoff(dossier, reviewer, {
    full: request.full,
    hasAttachments: attachments.length > 0,
  });
  if (repeats) {
    const { number: id, mode, blind, bytes } = repeats;
    return {
      view: {
        id,
        reviewer,
        state,
        mode,
        blind,
        bytes,
        text: await textOf(db, repeats.eventId, 'handoff'),
      },
    };
  }

  const composed = buildsOn ? composeDelta(occasion, buildsOn) : composeFull(occasion);
  const { text, mode } = composed;
  if (attachments.length > 0) requireWithinTextLimit('The handoff with its attachments', text);

  const view = {
    id: null,
    reviewer,
    state,
    mode,
    blind: occasion.to.blind,
    text,
    bytes: Buffer.byteLength(text),
  };
  return { view, fresh: { occasion, composed } };
}

function readAttachments(
  { workdir }: Settings,
  { attachments = [] }: HandoffRequest,
): Promise<Attachment[]> {
  return Promise.all(attachments.map((spec) => readAttachment(workdir, spec)));
}
