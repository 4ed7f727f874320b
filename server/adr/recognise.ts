import { groupBy } from '@/machines/group-by';
import { importedUid } from '@/server/memory/import-records';
import { byHint, claimUid, hintAt, isMaskedFrom } from '@/server/store/imported-uids';
import { ADR_FORMAT, type Earlier } from './earlier';
import type { RecordFile } from './folder';
import { withUnixLines } from './mark';
import { nameOf } from './read/names';
import type { Adr } from './read/read-adr';

/** A file that holds a record. */
export interface Source extends RecordFile {
  adr: Adr;
  digest: string;
}

export interface Recognised extends Source {
  uid: string;
  earlier: Earlier | null;
  /** The ledger has not seen this text, or the file has gone back to it. */
  isNews: boolean;
}

/** Of many teams' `0001-record-architecture-decisions.md`, only the latest few are compared. */
const MOST_NAMESAKES = 20;

/**
 * Finds the record, if any, that each file is a version of. A folder has no identity of its own:
 * clones lie at different paths, and different teams use the same names. So a file is known by its
 * text, or else by its place on this machine, or else by how like a namesake it is.
 */
export function recognise(sources: Source[], earlier: Earlier[]): Recognised[] {
  const byUid = new Map(earlier.map((record) => [record.uid, record]));
  noteRedactedElsewhere(sources, earlier);

  // Of two clones' imports of one file, this one's own goes on.
  const ownLast = earlier.toSorted((a, b) => a.sources.length - b.sources.length);
  const byDigest = new Map(ownLast.flatMap((each) => [...each.digests].map((key) => [key, each])));
  const byPlace = new Map(
    earlier.flatMap((each) => each.sources.map(({ place }) => [place, each])),
  );
  const byStem = groupBy(earlier, ({ file }) => nameOf(file).stem);
  const byTitle = groupBy(earlier, ({ title }) => title);

  const matches = new Map<Source, Earlier>();
  const taken = new Set<Earlier>();
  const match = (find: (source: Source) => Earlier | undefined): void => {
    for (const source of sources.filter((each) => !matches.has(each))) {
      const record = find(source);
      if (!record || taken.has(record)) continue;
      matches.set(source, record);
      taken.add(record);
    }
  };

  match(({ digest }) => byDigest.get(digest) ?? byUid.get(uidOfEarlierRelease(digest)));
  match(({ place }) => byPlace.get(place));

  const namesakes = sources.filter(({ file }) => byStem.has(nameOf(file).stem));
  const isSameFolder = matches.size >= 2 && matches.size * 2 >= namesakes.length;
  match((source) => {
    const named = byStem.get(nameOf(source.file).stem) ?? [];
    const renamed = isSameFolder ? (byTitle.get(source.adr.title) ?? []) : [];
    return [...renamed, ...named]
      .filter((record) => !taken.has(record))
      .slice(-MOST_NAMESAKES)
      .findLast((record) => isVersionOf(source, record, isSameFolder));
  });

  const inUse = new Set(byUid.keys());
  return sources.map((source) => {
    const record = matches.get(source) ?? null;
    const uid = record?.uid ?? claimUid(hintOf(source), inUse);
    return { ...source, uid, earlier: record, isNews: !record || isNewsTo(record, source) };
  });
}

/** Two branches often give different records one number on one day, so the whole name counts. */
function hintOf({ file, adr }: Source): string {
  return hintAt(ADR_FORMAT, nameOf(file).stem, adr.date ?? '');
}

function uidOfEarlierRelease(digest: string): string {
  return importedUid(ADR_FORMAT, digest);
}

/** A record that arrived with words redacted has no digest of its file, and is that file's all the same. */
function noteRedactedElsewhere(sources: Source[], earlier: Earlier[]): void {
  const arrived = earlier.filter((each) => each.sources.length === 0 && each.masked.length > 0);
  const candidates = byHint(arrived);

  for (const source of sources) {
    const record = candidates.get(hintOf(source))?.find((each) => isRedactedFrom(source, each));
    record?.digests.add(source.digest);
  }
}

function isRedactedFrom({ text }: Source, record: Earlier): boolean {
  const own = withUnixLines(text).trim();
  return record.masked.some((masked) => isMaskedFrom(own, withUnixLines(masked).trim()));
}

/** An older text from another clone is no news, and must not undo a newer one. */
function isNewsTo({ uid, digests, sources }: Earlier, { digest, place }: Source): boolean {
  const latest = sources.at(-1);
  if (latest?.place === place) return latest.digest !== digest;
  return !digests.has(digest) && uid !== uidOfEarlierRelease(digest);
}

/** In doubt it is not: a duplicate can be seen and ignored, and a record replaced cannot. */
function isVersionOf({ file, adr, text }: Source, record: Earlier, isSameFolder: boolean): boolean {
  const hasSameName = nameOf(file).stem === nameOf(record.file).stem;
  const hasSameTitle = adr.title === record.title;

  if (isSameFolder) return (hasSameName && hasSameTitle) || likeness(text, record.original) >= 0.6;

  // Short records from one template are alike in all but their decisions.
  const decidesTheSame =
    adr.decision.includes(record.text) || likeness(adr.decision, record.text) >= 0.8;
  const isAlike = decidesTheSame && likeness(text, record.original) >= 0.6;
  return hasSameTitle && adr.date === record.date && isAlike;
}

/** The share of the shorter text's pairs of words that the other has too. */
function likeness(a: string, b: string): number {
  const [first, second] = [pairsIn(a), pairsIn(b)];
  const shared = [...first].filter((pair) => second.has(pair));
  return shared.length / Math.max(1, Math.min(first.size, second.size));
}

function pairsIn(text: string): Set<string> {
  const words = text.match(/[\p{L}\p{N}]{1,12}/gu) ?? [];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}
