import { quotesIn } from './citations';
import { KeyReader } from './keys';
import { TooMuchToRead, type Line } from './layout/line';
import { readLayout } from './layout/read-layout';
import { readSource } from './layout/source-lines';
import { divide } from './structure/divide';
import type { Receipt, ReplyContext } from './receipt';
import { newPointsIn, sectionText } from './structure/sections';
import { tally } from './tally';
import { withoutOthersAgreement } from './verdicts/speakers';
import { judgeAll } from './verdicts/stray-verdicts';

const MOST_NEW_POINTS = 50;
const MOST_QUOTES = 200;
const BY_HAND = 'Read the reply and set its stances by hand.';

/**
 * Reads a reviewer's reply without a model. A wrong stance is worse than none, so whatever is in
 * doubt is listed as unclear for the person to settle.
 */
export function readReply(body: string, context: ReplyContext): Receipt {
  const keys = new KeyReader(context.keys);
  try {
    const source = readSource(body);
    const layout = readLayout(source.lines, keys);

    // A fenced block is a sample, unless there is no verdict anywhere else.
    const plain = readLines(layout.lines, keys, context);
    const unwrapped = hasVerdicts(plain) ? null : layout.unwrapped();
    const receipt = unwrapped ? readLines(unwrapped, keys, context) : plain;

    receipt.warnings.push(...source.warnings);
    if (looksCutOff(source.lines)) receipt.warnings.push('The reply looks cut off.');
    if (context.asked.length > 0 && !hasVerdicts(receipt)) {
      receipt.warnings.push(`No verdict on any point was found. ${BY_HAND}`);
    }
    return receipt;
  } catch (error) {
    if (!(error instanceof TooMuchToRead)) throw error;
    const warnings = [
      `Gave up on reading the reply: ${error.message}. None of its verdicts counts. ${BY_HAND}`,
    ];
    return { ...readLines([], keys, context), warnings };
  }
}

function readLines(lines: Line[], keys: KeyReader, { asked, wording }: ReplyContext): Receipt {
  const parts = divide(lines, keys);
  const { sections, own } = parts;
  const judged = judgeAll(parts);
  const verdicts = tally(wording ? withoutOthersAgreement(judged, wording) : judged);
  const answered = new Set(verdicts.stances.map(({ key }) => key.toLowerCase()));
  const warnings: string[] = [];

  const capped = <T>(items: T[], most: number, what: string): T[] => {
    if (items.length > most)
      warnings.push(`Read only the first ${most} of ${items.length} ${what}.`);
    return items.slice(0, most);
  };

  return {
    ...verdicts,
    marks: [],
    unanswered: asked.filter((key) => !answered.has(key.toLowerCase())),
    newPoints: capped(newPointsIn(sections), MOST_NEW_POINTS, 'new points'),
    quotes: capped(quotesIn(own), MOST_QUOTES, 'quotes'),
    summary: sectionText(sections, 'summary'),
    solution: sectionText(sections, 'solution'),
    open: sectionText(sections, 'open'),
    warnings,
  };
}

function hasVerdicts({ stances, contradictions, unknownKeys }: Receipt): boolean {
  return stances.length + contradictions.length + unknownKeys.length > 0;
}

function looksCutOff(source: string[]): boolean {
  const fences = source.filter((line) => /^\s*```(?!`)[^`]*$/.test(line));
  const ending = (source.findLast((line) => line !== '') ?? '').slice(-40);
  if (fences.length % 2 === 1) return true;
  return (
    /(?:[,:(—–…]|\.{3}| -|\b(?:the|an|and|but|because|of))$/.test(ending) &&
    !/^\W*[A-Z]+:$/.test(ending)
  );
}
