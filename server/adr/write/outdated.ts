import path from 'node:path';
import { sameWords } from '@/server/debate/wording';
import { fileAt, type RecordFile } from '../folder';
import { readAdr, type Adr } from '../read/read-adr';
import type { AdrStatus } from '../read/status-words';
import { resolverOf } from '../resolve-links';
import { hasChanged } from './basis';
import type { AdrOverview, Overtaken } from './overview';
import { LAPSES, statusOf, WITHHELD_TITLE, type AdrEntry, type Undecided } from './render';
import type { Exported, Survey } from './survey';

/** A file that says what is no longer so, and that an export may not change. */
export interface Outdated {
  /** Relative to the folder. */
  file: string;
  reason: string;
}

const NOT_STANDING: (AdrStatus | null)[] = ['superseded', 'deprecated', 'rejected'];

export async function outdatedFiles(
  folder: string,
  found: Survey,
  elsewhere: Exported[],
  overview: AdrOverview,
): Promise<Outdated[]> {
  const imported = [];
  for (const each of overview.overtaken) imported.push(...(await ifOvertaken(folder, found, each)));

  return [
    ...ofOurs(found, elsewhere, overview),
    ...imported,
    ...withLapsedSuccessor(found, overview),
  ];
}

/** Those that were edited or lie elsewhere, and those whose approval this copy of the ledger lacks. */
function ofOurs({ exported }: Survey, elsewhere: Exported[], overview: AdrOverview): Outdated[] {
  const decided = new Map(overview.decided.map((each) => [each.uid, each]));
  const undecided = new Map(overview.undecided.map((each) => [each.uid, each]));

  const named = (own: Exported, isLeftAlone: boolean, advice = ''): Outdated[] => {
    const [entry, problem] = [decided.get(own.problemUid), undecided.get(own.problemUid)];
    if (problem?.why !== 'unapproved' && (!isLeftAlone || own.isNewer)) return [];

    const reason = entry ? misstatement(own, entry) : problem && ifLapsed(own, problem);
    return reason ? [{ file: own.file, reason: reason + advice }] : [];
  };

  return [
    ...[...exported.values()].flatMap((own) => named(own, own.edited)),
    ...elsewhere.flatMap((own) =>
      named(own, true, own.edited ? '' : '. Export to its folder too, or delete it'),
    ),
  ];
}

function ifLapsed(own: Exported, { problemId, why, basis, isRedacted }: Undecided): string | null {
  if (stands(adrIn(own))) return `it reads as standing, but #${problemId} ${LAPSES[why]}`;

  const mayHoldWords = basis !== null && isRedacted && hasChanged(basis, own.basis ?? '');
  const isWithheld = !own.edited && adrIn(own)?.title === WITHHELD_TITLE;
  return mayHoldWords && !isWithheld
    ? `words may have been redacted from #${problemId} since it was exported`
    : null;
}

function misstatement(own: Exported, entry: AdrEntry): string | null {
  const { problemId, title, basis } = entry;
  const adr = adrIn(own);
  const is = statusOf(entry);
  if (adr?.status && adr.status !== is) return `it says ${adr.status}, but #${problemId} is ${is}`;

  // An earlier release wrote no basis, which leaves only the title to go by.
  if (own.basis && !hasChanged(basis, own.basis)) return null;
  if (adr && !sameWords(adr.title, title)) return `#${problemId} now reads "${title}"`;
  return own.basis
    ? `#${problemId} has been approved again or redacted since it was exported`
    : null;
}

async function ifOvertaken(
  folder: string,
  { present }: Survey,
  { file, title, place, successor }: Overtaken,
): Promise<Outdated[]> {
  const here = [file, path.posix.basename(file)].filter((each) => present.has(each));

  for (const candidate of [...here.map((each) => path.join(folder, each)), place ?? []].flat()) {
    const found = await fileAt(candidate);
    const adr = found && adrIn(found);
    if (!adr || (candidate !== place && adr.title !== title)) continue;

    const reason = `it reads as standing, but ${successor} has superseded it`;
    return stands(adr) ? [{ file: path.relative(folder, candidate), reason }] : [];
  }
  return [];
}

/** Someone has marked their own record as superseded by one of ours, which no longer stands. */
function withLapsedSuccessor({ exported, others }: Survey, { undecided }: AdrOverview): Outdated[] {
  const known = undecided.filter(
    ({ uid, why }) => why === 'unapproved' || !exported.get(uid)?.isNewer,
  );
  const lapses = new Map(known.map((each) => [exported.get(each.uid)?.file, each]));
  lapses.delete(undefined);
  if (lapses.size === 0) return [];

  const resolve = resolverOf([...exported.values(), ...others]);
  return others.flatMap((other) => {
    const successors = adrIn(other)?.supersededBy.flatMap((each) => resolve(other.file, each));
    const lapse = successors?.length === 1 && lapses.get(successors[0]?.file);
    if (!lapse) return [];

    const reason = `it says that #${lapse.problemId} supersedes it, but that ${LAPSES[lapse.why]}`;
    return { file: other.file, reason };
  });
}

function stands(adr: Adr | null): boolean {
  return adr !== null && !NOT_STANDING.includes(adr.status);
}

function adrIn({ file, text }: RecordFile): Adr | null {
  const reading = readAdr(file, text);
  return 'adr' in reading ? reading.adr : null;
}
