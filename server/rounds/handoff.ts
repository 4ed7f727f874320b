import { readSettings, type Settings } from '@/server/config/settings';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { followSettings } from '@/server/debate/panel';
import { handoffStateOf, type HandoffState } from '@/server/debate/views/reviewers';
import { requireWithinTextLimit } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import { notFound } from '@/server/problems/find';
import { readAttachment } from '@/server/problems/quotes/read-attachment';
import type { Db } from '@/server/store/db';
import type { Handoff } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import {
  composeDelta,
  composeFull,
  type Attachment,
  type Composed,
  type Occasion,
} from '@/server/prompts/handoff/compose';
import { standingInDebate, type Standing } from '@/server/prompts/standing/compose';
import { canBeBuiltOn } from '@/server/prompts/handoff/seen';
import { occasionFor, recordHandoff } from './record-handoff';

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
