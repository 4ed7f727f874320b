import type { Stance } from '@/machines/stance';
import { isPointHeader } from '../layout/echo';
import { isTitle, type Line } from '../layout/line';
import type { Passage } from '../structure/parts';
import { findVerdict, labelledVerdict } from './find-verdict';
import { isHedged } from './hedges';
import { isOverturned } from './overturned';
import { verdictAt, type Verdict } from './phrases';
import { namesOthers } from './voice';

/** One verdict on a passage's points. */
export interface Claim {
  /** Null if there is a verdict, but no telling which. */
  stance: Stance | null;
  /** A hedged verdict gives no stance, and may cast doubt on one given elsewhere. */
  hedged: boolean;
  /** Said in a sentence, which weighs less than a label. */
  inProse: boolean;
  line: Line;
}

const LONGEST_PASSAGE = 6000;
const LINES_THAT_MAY_HEDGE = 5;
const BOARD_STATUS = /\((?:open|agreed|disputed|decided)\)|\bstatus: agreed\b/g;
const COUNT_OR_LEGEND = /^: \d+$|^ =/;
const UNLIKE_AGREEMENT =
  /agree|\b(?:but|however|except|(?:al)?though|unless|only if|provided|unsure|not sure|partial(?:ly)?|partly)\b|\?/i;
const UNLIKE_OBJECTION = /agree|\b(?:is|looks) (?:fine|ok|good)\b/i;

/**
 * The verdicts in one passage. Deliberate ones (on the point's own line, or labelled) count first,
 * then one given in prose, then that of the heading under which the point is listed.
 */
export function judge(passage: Passage): Claim[] {
  const { line, group } = passage;
  if (line.ambiguous) return [];

  const head = isPointHeader(line) ? '' : passage.keyed.rest.replace(BOARD_STATUS, '');
  const body = passage.body.filter(({ kind }) => kind !== 'quote' && kind !== 'code');
  const labelled = body.flatMap((each, index) =>
    labelledClaim(each, body.slice(index + 1, index + 1 + LINES_THAT_MAY_HEDGE)),
  );

  const inHead = findVerdict(head);
  if (inHead && (inHead.form !== 'sentence' || labelled.length === 0)) {
    const endsTitle = isTitle(line) && inHead.form === 'label' && !/\w/.test(inHead.rest);
    const form = endsTitle ? 'declared' : inHead.form;
    return [claimOf({ ...inHead, form, rest: textOf(inHead.rest, body) }, line), ...labelled];
  }
  if (labelled.length > 0) return labelled;

  const text = textOf(head, body);
  const inBody = findVerdict(text);
  if (inBody) {
    // "I agree" below a quotation of another reviewer may be meant for that reviewer.
    const quotesOthers = passage.body.some(
      (each) => each.kind === 'quote' && namesOthers(each.text),
    );
    return quotesOthers ? [] : [claimOf(inBody, lineOf(inBody, text, body) ?? line)];
  }

  const unlike = group === 'AGREE' ? UNLIKE_AGREEMENT : UNLIKE_OBJECTION;
  return group && !unlike.test(text)
    ? [{ stance: group, hedged: false, inProse: false, line }]
    : [];
}

function labelledClaim(line: Line, below: Line[]): Claim[] {
  const bare = verdictAt(line.text);
  const isDeclared = bare?.form === 'declared' && !COUNT_OR_LEGEND.test(bare.rest);
  if (!isDeclared && !labelledVerdict(line.text)) return [];

  // A label may stand alone, with its value on the next line.
  const text = textOf(line.text, below);
  const verdict = labelledVerdict(text) ?? verdictAt(text);
  if (verdict && verdict !== 'unreadable') return [{ ...claimOf(verdict, line), inProse: false }];
  return [{ stance: null, hedged: true, inProse: false, line }];
}

function claimOf(verdict: Verdict, line: Line): Claim {
  const inProse = verdict.form === 'sentence';
  if (isOverturned(verdict)) return { stance: null, hedged: true, inProse, line };
  return { stance: verdict.stance, hedged: isHedged(verdict), inProse, line };
}

function lineOf({ phrase, rest }: Verdict, text: string, body: Line[]): Line | undefined {
  const lead = text.slice(0, text.length - rest.length - phrase.trimStart().length);
  return body[lead.split('\n').length - 2];
}

function textOf(first: string, lines: Line[]): string {
  return [first, ...lines.map((line) => line.text)].join('\n').slice(0, LONGEST_PASSAGE);
}
