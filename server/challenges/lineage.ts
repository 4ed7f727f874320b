import { problemTags } from '@/machines/problem/chart';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { sharedWords } from '@/server/debate/shared-words';
import type { Rows } from '@/server/store/rows';
import { exchangesOn, lastExchange } from './exchanges';
import type { Subject } from './subject';

/** The problem whose plan last came from there, unless it has been deleted. */
export async function lastFrom(db: Rows, source: string): Promise<Dossier | null> {
  const known = await db.planSource.findUnique({ where: { source } });
  const problem = known && (await db.problem.findUnique({ where: { uid: known.problemUid } }));
  return problem && problem.deletedWith === null ? loadDossier(db, problem.number) : null;
}

export async function noteSource(db: Rows, source: string, { problem }: Dossier): Promise<void> {
  await db.planSource.deleteMany({ where: { source } });
  await db.planSource.create({ data: { source, problemUid: problem.uid } });
}

/** The problem of which this is the next round, or the same round again. */
export async function problemContinuedBy(db: Rows, subject: Subject): Promise<Dossier | null> {
  const dossier = await lastFrom(db, subject.source);
  if (!dossier || isUnchanged(dossier, subject)) return dossier;

  const { source } = subject;
  const exchanges = await exchangesOn(db, dossier.problem);
  if (isOver(dossier) || lastExchange(exchanges, 'approvalReported', dossier.latest)) return null;

  const wasSentBack = lastExchange(exchanges, 'sentBack', dossier.latest) !== undefined;
  const isStranger = source.startsWith('title:')
    ? !sharesHeading(dossier, subject)
    : source.startsWith('session:') && !wasSentBack && isOnAnotherMatter(dossier, subject);
  return isStranger ? null : dossier;
}

/** Against what was last given too, so that a file cannot undo the primary's revision of it. */
export function isUnchanged({ analyses, latest }: Dossier, { given }: Subject): boolean {
  const lastGiven = analyses.findLast(({ outputUid }) => outputUid === null);
  return [latest, lastGiven].some(
    (version) => version?.body.plan && version.body.solution.description === given.text,
  );
}

/** A title says too little to go by alone. Under "Plan", so do the headings. */
function sharesHeading({ latest }: Dossier, { given }: Subject): boolean {
  if (/^(?:implementation )?plan$/i.test(given.title)) return keepsAPart(latest, given);

  const topics = new Set(latest?.body.points.map(({ topic }) => topic));
  return given.sections.some(({ topic }) => topic !== null && topics.has(topic));
}

/** A session goes on to other work. Agents use the same headings for every plan, so those tell nothing. */
function isOnAnotherMatter({ latest }: Dossier, { given }: Subject): boolean {
  const [before, now] = [latest?.body.solution.description ?? '', given.text].map((text) =>
    /^# (.+)/m.exec(text)?.[1]?.replace(/\bplan\b/i, ''),
  );
  if (!before || !now || before === now || sharedWords(before, now) > 0) return false;
  return !keepsAPart(latest, given);
}

function keepsAPart(latest: Dossier['latest'], { text }: Subject['given']): boolean {
  return (
    latest?.body.points.some(({ primary }) => `${text}\n`.includes(`${primary.trim()}\n`)) ?? false
  );
}

/** Once a plan has gone to be built, whatever comes from its file or session is another. */
export function isOver({ state }: Dossier): boolean {
  const isSpent = problemTags.has(state.value, 'dispatched') || state.value === 'superseded';
  return isSpent || state.context.approval?.nothingToBuild === true;
}
