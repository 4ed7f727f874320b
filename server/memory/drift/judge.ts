import { isGenerated } from '@/server/checkpoints/file-kinds';
import { isTrivial } from '@/server/problems/quotes/find-quote';
import type { Quote } from '@/server/problems/quotes/types';
import { lessRemovals } from '../governed/claims';
import { covers } from '../governed/patterns';
import type { RestingQuote } from '../governed/resting';
import { isTelling } from '../governed/tokens';
import { traceOfQuote } from '../governed/traces';
import { isRemovedBy, precedesWork } from './implemented';
import { essenceOf, FILE_IS_GONE, lostWork, withoutAccepted, type LostWork } from './lost-work';
import { hasGone, type PresentCode } from './present-code';
import type { StandingDecision } from './standing';

interface LostQuote extends Quote {
  key: string;
  path: string;
  line: number | null;
  fileIsGone: boolean;
  /** One short phrase for people. */
  detail: string;
}

export interface Judgement {
  quotes: LostQuote[];
  work: LostWork[];
  /** Every quote that is no longer in the code, whether or not that is drift. */
  gone: (LostQuote & { byImplementation: boolean })[];
  accepted: number;
  /** Some of its code is missing only because this branch never had it. */
  isElsewhere: boolean;
  /** For the key of each of `work`, those of its lost lines, which are what is accepted. */
  lineKeys: Map<string, string[]>;
}

/** Once something is built, the decision is that work, and the evidence that the person adds later. */
export async function judge(
  code: PresentCode,
  { quotes, work, assigned }: StandingDecision,
  accepted: Set<string>,
): Promise<Judgement> {
  const isWatched = (trace: { path: string; since: string }): boolean => {
    const at = code.pathOf(trace);
    const bearing = assigned.filter(
      (row) => covers(row.path, trace.path) || covers(row.path, at) || code.pathOf(row) === at,
    );
    const own = { path: trace.path, base: trace.path, ground: 'built' };
    return lessRemovals([own, ...bearing].map((claim) => ({ ...claim, at }))).length > 0;
  };

  const built = essenceOf(work.filter((trace) => isWatched(trace) && !isGenerated(trace.path)));
  const open = built.map((trace) => withoutAccepted(trace, accepted));

  const gone: Judgement['gone'] = [];
  const lost: LostQuote[] = [];
  for (const quote of quotes) {
    const found = await lostQuote(code, quote);
    if (!found) continue;

    const byImplementation = isRemovedBy(code, work, quote);
    gone.push({ ...found, byImplementation });
    const isOutdated = built.length > 0 && precedesWork(work, quote);
    if (!byImplementation && !isOutdated && isWatched(quote)) lost.push(found);
  }

  const unanswered = lost.filter(({ key }) => !accepted.has(key));
  const missedQuotes: LostQuote[] = [];
  for (const each of unanswered) {
    const missed = quotes
      .filter(({ key }) => key === each.key)
      .map(traceOfQuote)
      .map(({ path, lines }) => ({
        paths: [path, each.path],
        lines: lines.filter((line) => !isTrivial(line)),
      }));
    if (!(await code.isOnlyElsewhere(missed))) missedQuotes.push(each);
  }

  const missing = await lostWork(
    code,
    open.filter(({ lines }) => lines.length > 0),
  );
  const losses = (await code.isOnlyElsewhere(missing.map(({ missed }) => missed))) ? [] : missing;
  const answered = built.filter(({ lineKeys }) => lineKeys.some((key) => accepted.has(key)));
  return {
    quotes: missedQuotes,
    work: losses.map(({ shown }) => shown),
    gone,
    accepted: lost.length - unanswered.length + answered.length,
    isElsewhere: losses.length < missing.length || missedQuotes.length < unanswered.length,
    lineKeys: new Map(losses.map(({ shown, lineKeys }) => [shown.key, lineKeys])),
  };
}

async function lostQuote(code: PresentCode, resting: RestingQuote): Promise<LostQuote | null> {
  const { key, quote, source, line } = resting;
  const whole = traceOfQuote(resting);
  if (await code.hasQuote(whole, quote)) return null;

  // A line like the quoted one that the file had all along is not that line under another name.
  const telling = whole.lines.filter(isTelling);
  const lines = telling.length > 0 ? telling : whole.lines.filter((each) => !isTrivial(each));
  const remains = await code.remainsOf({
    ...whole,
    lines,
    earlier: new Set(await code.keysAt(whole)),
  });
  if (!remains || (remains.weight > 0 && !hasGone(remains))) return null;

  const { path, fileIsGone } = remains;
  const detail = fileIsGone ? FILE_IS_GONE : 'no longer in the file';
  return { key, quote, source, path, line, fileIsGone, detail };
}
