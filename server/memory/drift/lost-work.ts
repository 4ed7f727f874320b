import { groupBy } from '@/machines/group-by';
import { sha256 } from '@/server/store/hashes';
import { withoutBlockComments } from '../governed/block-comments';
import { isProgram, isSource } from '../governed/kinds';
import { isComment, keyOf } from '../governed/tokens';
import { isSought, type WorkTrace } from '../governed/traces';
import type { Missed } from './branch';
import { hasGone, type PresentCode, type Remains } from './present-code';

/** A file from which most of what the decision built has gone. */
export interface LostWork {
  key: string;
  path: string;
  fileIsGone: boolean;
  detail: string;
  lines: number;
  lostLines: number;
  /** The first few of them. */
  sample: string;
}

const SAMPLE_LINES = 3;

export const FILE_IS_GONE = 'the file is gone';

/** `lineKeys` has one for each of its lines. */
type Essence = WorkTrace & { isRemoval: boolean; lineKeys: string[] };

function keeping(trace: Essence, isKept: (line: string, key: string) => boolean): Essence {
  const kept = trace.lines.map((line, index) => isKept(line, trace.lineKeys[index] ?? ''));
  const only = (all: string[]): string[] => all.filter((_, index) => kept[index]);
  return { ...trace, lines: only(trace.lines), lineKeys: only(trace.lineKeys) };
}

export function withoutAccepted(trace: Essence, accepted: Set<string>): Essence {
  return keeping(trace, (_, key) => !accepted.has(key));
}

/**
 * The lines that show whether the work is there. Its tests and prose can outlive it, so they count
 * only if it has no other lines. Work that added nothing is known by what it took out.
 */
export function essenceOf(work: WorkTrace[]): Essence[] {
  const telling = (trace: WorkTrace, isRemoval: boolean): Essence => {
    const lines = isRemoval ? trace.removed : trace.lines;
    const lineKeys = lines.map((_, index) => `${trace.key}:${isRemoval ? '-' : ''}${index}`);
    const whole = { ...trace, lines, lineKeys, isRemoval };
    const uncommented = withoutBlockComments(lines, trace.path);
    const live = new Set(lines.filter((_, index) => uncommented[index]?.trim()));
    return keeping(whole, (line) => isSought(line) && !isComment(line) && live.has(line));
  };
  const added = work.map((trace) => telling(trace, false));
  const removed = work.map((trace) => telling(trace, true));

  const inSource = (traces: Essence[]): Essence[] => traces.filter(({ path }) => isSource(path));
  const choices = [inSource(added), inSource(removed), added, removed].map((traces) =>
    traces.filter(({ lines }) => lines.length > 0),
  );
  return choices.find((traces) => traces.length > 0) ?? [];
}

export async function lostWork(
  code: PresentCode,
  built: Essence[],
  everywhere = false,
): Promise<{ shown: LostWork; lineKeys: string[]; missed: Missed }[]> {
  const files: (Remains & { trace: Essence; isAllLost: boolean })[] = [];
  for (const trace of built) {
    const remains = await (trace.isRemoval
      ? code.remainsOfRemoval(trace)
      : code.remainsOf(trace, { everywhere }));
    if (remains)
      files.push({ ...remains, trace, isAllLost: await hasLostAll(code, trace, remains) });
  }

  const total = (part: 'weight' | 'left'): number =>
    files.reduce((sum, file) => sum + file[part], 0);
  // A module is of no use without its one call, however small a share of the work that is.
  const isCutOff = files.some(({ path, isAllLost }) => isAllLost && isProgram(path));
  if (!isCutOff && !hasGone({ weight: total('weight'), left: total('left') })) return [];
  // Searching the whole tree is slow, so it is the last resort.
  if (!everywhere) return lostWork(code, built, true);

  return files
    .filter((file) => file.isAllLost || hasGone(file))
    .map(({ trace, path, fileIsGone, lost, isAllLost }) => {
      // Of equal lines, only as many as were lost.
      const unmatched = groupBy(lost, (line) => line);
      const { lineKeys } = keeping(trace, (line) => unmatched.get(line)?.pop() !== undefined);
      const shown = {
        key: `${trace.key}:${sha256(lineKeys.join()).slice(0, 12)}`,
        path,
        fileIsGone,
        detail: fileIsGone
          ? FILE_IS_GONE
          : describeLoss(trace, isAllLost ? trace.lines.length : lost.length),
        lines: trace.lines.length,
        lostLines: lost.length,
        sample: sampleOf(trace, lost),
      };
      const { since, isRemoval } = trace;
      return {
        shown,
        lineKeys,
        missed: { paths: [trace.path, path], lines: lost, since, isRemoval },
      };
    });
}

/** A line like one that the file had all along is found with the work or without it. */
async function hasLostAll(code: PresentCode, trace: Essence, { lost }: Remains): Promise<boolean> {
  if (lost.length === trace.lines.length) return true;
  if (lost.length === 0 || trace.isRemoval) return false;

  const [had, missing] = [new Set(await code.keysAt(trace)), new Set(lost)];
  const fresh = trace.lines.filter((line) => !had.has(keyOf(line)));
  return fresh.length > 0 && fresh.every((line) => missing.has(line));
}

function describeLoss({ lines, isRemoval }: Essence, lost: number): string {
  const some = lost === lines.length ? 'the lines' : `${lost} of the ${lines.length} lines`;
  const share = lines.length === 1 ? 'the line' : some;
  const verb = lost === 1 ? 'is' : 'are';
  return `${share} that it ${isRemoval ? `removed ${verb} back` : `built ${verb} gone or rewritten`}`;
}

/** With a mark between lines that did not follow each other. */
function sampleOf({ runs }: Essence, lost: string[]): string {
  const hunks = runs.flatMap(({ change }) => change.hunks);
  const follows = (line: string, previous: string): boolean =>
    hunks.some(({ lines }) =>
      lines.some((each, at) => each.slice(1) === line && lines[at - 1]?.slice(1) === previous),
    );
  return lost
    .slice(0, SAMPLE_LINES)
    .flatMap((line, at) => (at === 0 || follows(line, lost[at - 1] ?? '') ? line : ['…', line]))
    .join('\n');
}
