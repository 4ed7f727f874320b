import type { Stance } from '@/machines/stance';
import { isPointHeader } from '../layout/echo';
import type { Line } from '../layout/line';
import type { Passage } from '../passages';
import { findVerdict, labelledVerdict } from './find-verdict';
import { isHedged } from './hedges';
import { verdictAt, type Verdict } from './phrases';
import { namesOthers } from './voice';

export interface Claim {
  /** Null for a verdict that is there but cannot be relied on. */
  stance: Stance | null;
  line: Line;
  reason: string;
}

const LONGEST_PASSAGE = 6000;
const BOARD_STATUS = /\((?:open|agreed|disputed|decided)\)|\bstatus: agreed\b/g;
const UNSETTLING =
  /agree|\b(?:but|however|except|(?:al)?though|unless|only if|provided|unsure|not sure|partial(?:ly)?|partly)\b|\?/i;

/**
 * The verdicts in one passage. Deliberate ones (on the point's own line, or labelled) count first,
 * then one given in prose, then that of the heading under which the point is listed.
 */
export function judge(passage: Passage): Claim[] {
  const { line, group } = passage;
  const head = isPointHeader(line) ? '' : passage.keyed.rest.replace(BOARD_STATUS, '');
  const body = passage.body.filter((each) => each.kind !== 'quote' && each.kind !== 'code');
  const text = textOf(head, body);
  if (line.ambiguous) return [{ stance: null, line, reason: '' }];

  const headVerdict = findVerdict(head);
  const labelled = body.flatMap((_, index) => labelledClaim(body, index, text));
  if (headVerdict && (headVerdict.form !== 'sentence' || labelled.length === 0)) {
    const verdict = { ...headVerdict, rest: textOf(headVerdict.rest, body) };
    return [
      claim(verdict, line, reasonAfter(verdict) || beforeVerdict(head, headVerdict)),
      ...labelled,
    ];
  }
  if (labelled.length > 0) return labelled;

  const inProse = findVerdict(text);
  if (inProse) {
    // "I agree" below a quotation of another reviewer may be meant for that reviewer.
    const quotesOthers = passage.body.some(
      (each) => each.kind === 'quote' && namesOthers(each.text),
    );
    if (quotesOthers && inProse.form !== 'capitals') return [];
    return [claim(inProse, lineOf(inProse, text, body) ?? line, tidy(text))];
  }

  if (!group || (group === 'AGREE' ? UNSETTLING : /agree/i).test(text)) return [];
  return [{ stance: group, line, reason: tidy(text) }];
}

function labelledClaim(body: Line[], index: number, text: string): Claim[] {
  const line = body[index];
  if (!line) return [];

  const below = body.slice(index + 1, index + 6);
  const bare = verdictAt(line.text);
  const own = bare?.form === 'capitals' ? bare : labelledVerdict(line.text);
  if (!own) return [];

  // The label may stand alone, with its value on the next line.
  const verdict = labelledVerdict(textOf(line.text, below)) ?? verdictAt(textOf(line.text, below));
  if (!verdict || verdict === 'unreadable') return [{ stance: null, line, reason: '' }];

  const saysMore = own === 'unreadable' || /\w/.test(own.rest);
  const reason = saysMore ? text : text.replace(line.text, '');
  return [claim(verdict, line, tidy(index === 0 ? reasonAfter(verdict) || reason : reason))];
}

function claim(verdict: Verdict, line: Line, reason: string): Claim {
  return { stance: isHedged(verdict) ? null : verdict.stance, line, reason };
}

function reasonAfter({ form, phrase, rest }: Verdict): string {
  return tidy(form === 'sentence' && /^ \w/.test(rest) ? phrase + rest : rest);
}

function beforeVerdict(head: string, { phrase, rest }: Verdict): string {
  const lead = head.slice(0, head.length - phrase.length - rest.length);
  return tidy(lead.replace(/(?:verdict:)?[ :(—–-]{0,6}$/i, ''));
}

function lineOf({ phrase, rest }: Verdict, text: string, body: Line[]): Line | undefined {
  const lead = text.slice(0, text.length - rest.length - phrase.trimStart().length);
  return body[lead.split('\n').length - 2];
}

function textOf(first: string, lines: Line[]): string {
  return [first, ...lines.map((line) => line.text)].join('\n').slice(0, LONGEST_PASSAGE);
}

function tidy(reason: string): string {
  return reason
    .replace(/^(?:[\s:.,;!)\]—–→=-]|`(?=[\s:]))+(?:(?:reason(?:ing)?|why|rationale): )?/i, '')
    .replace(/\n{2,}/g, '\n')
    .trim();
}
