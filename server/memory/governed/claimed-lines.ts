import type { Rows } from '@/server/store/rows';
import type { Claim, Tree } from './claims';
import { codeReader } from './code-files';
import { findLines } from './find-lines';
import { quotesBehind } from './resting';
import { isSought, traceOfQuote, tracesOfWork, type Trace } from './traces';

type Run = { from: number; to: number };

/** Braces and blank lines are not looked for, so a run has gaps. */
const WIDEST_GAP = 4;

/** Gives the lines of a claim's file that its decision built or quotes. */
export function lineFinder(db: Rows, { folder, moves }: Tree): (claim: Claim) => Promise<Run[]> {
  const read = codeReader(folder);
  const work = new Map<string, Trace[]>();

  async function tracesOf({ recordUid: uid, ground }: Claim): Promise<Trace[]> {
    if (ground === 'quoted') {
      const record = await db.decisionRecord.findUniqueOrThrow({ where: { uid } });
      return (await quotesBehind(db, record)).map(traceOfQuote);
    }
    const traces = work.get(uid) ?? (await tracesOfWork(db, uid));
    work.set(uid, traces);
    return traces;
  }

  async function placesOf(file: string, lines: string[], trace: Trace): Promise<(number | null)[]> {
    const content = await read(file);
    return 'text' in content ? findLines(content.code(), lines, trace.earlier) : [];
  }

  return async (claim) => {
    const found: number[][] = [];
    for (const trace of await tracesOf(claim)) {
      if (trace.path !== claim.path) continue;

      let lines = trace.lines.filter(isSought);
      if (claim.byLines) {
        // What is still in its own file has been copied, not moved.
        const atHome = await placesOf(moves.follow(claim.path, claim.since).path, lines, trace);
        lines = lines.filter((_, index) => !atHome[index]);
      }
      const here = (await placesOf(claim.at, lines, trace)).filter((line) => line !== null);
      if (!claim.byLines || here.length >= Math.min(2, lines.length)) found.push(here);
    }
    return runsOf(found.flat());
  };
}

function runsOf(lines: number[]): Run[] {
  const runs: Run[] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && line - last.to <= WIDEST_GAP) last.to = line;
    else runs.push({ from: line, to: line });
  }
  return runs;
}
