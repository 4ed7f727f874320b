import type { Stance } from '@/machines/stance';
import { isCitation } from '../citations';
import { isPointHeader } from '../layout/echo';
import { isProse, isTitle, textOf, type Line } from '../layout/line';
import { linesOf, type Passage } from '../structure/passage';
import { plainlyObjects, statesFault } from '../words/signs';
import { namesOthers } from '../words/voice';
import { isInDoubt } from './doubts';
import { findVerdict, hasVerdictLabel, type Found } from './find-verdict';
import { verdictAt } from './phrases';
import { isPlain, type Warrant } from './plain-agreement';

export type Placed = Found & { line: Line };

/** What one passage says of its points. */
export interface Claim {
  passage: Passage;
  verdict: Placed | null;
  /** Null if there is no verdict, or it is in doubt. */
  stance: Stance | null;
  /** Said in passing, in a summary. */
  isRemark?: boolean;
}

const BOARD_STATUS = /\((?:open|agreed|disputed|decided)\)|\bstatus: agreed\b/g;
/** `K2 — Alice: agree` may be another's view, and looks just like `K2 — Cache: agree`. */
const MAY_BE_A_NAME = /^[\s—–:(-]*(?!Overall|Summary|Update)\p{Lu}\p{Ll}{2,}(?<!tion|ity)\)?: ?$/u;
/** Above a labelled verdict, such a line says what is being judged. */
const RESTATED =
  /^(?:[\w'’]+ )?(?:claim|feedback|finding|proposal|original)s?:|^(?!my|one|new)\w+(?:['’]s)? (?:concern|issue|point):/i;
const CLOSES = /concede|(?:accept|adopt|address|confirm|fix|resolv)ed/i;
const LINES_SEARCHED = 60;
/** A passage is asked for its verdict again and again while it grows. */
const known = new WeakMap<Line, Placed | null>();

/** A deliberate verdict counts first, then one given in prose, then that of the heading above. */
export function verdictOf(passage: Passage): Placed | null {
  const { head, frame } = passage;
  const found = verdictsIn(passage);
  // A section of its own may argue either way, whatever it is filed under.
  const argues = isTitle(head) && /\bI agree\b|\bcaveat/.test(textOf(linesOf(passage)));
  const stance = argues ? undefined : frame?.stance;
  const listed = stance && { stance, form: 'label' as const, phrase: '', rest: passage.opening };

  return (
    found.find((each) =>
      each.line === head
        ? each.form === 'declared' || (each.form === 'label' && !each.isLoose)
        : isDeliberate(each),
    ) ??
    found.find(
      (each) =>
        each.line === head || (each.line === found[0]?.line && !isBelowAName(each, passage)),
    ) ??
    (listed ? { ...listed, isLoose: false, isLabelled: false, lead: '', line: head } : null)
  );
}

export function judge(passage: Passage): Claim {
  const verdict = verdictOf(passage);
  if (!verdict || passage.head.ambiguous) return { passage, verdict: null, stance: null };

  // Code, evidence and what is quoted above the verdict are not the reviewer's words on it.
  const { line, lead, stance } = verdict;
  const at = passage.body.indexOf(line);
  const above = passage.body
    .slice(0, Math.max(at, 0))
    .filter((each) => isProse(each) && !(verdict.isLabelled && RESTATED.test(each.text)));
  const below = passage.body
    .slice(at + 1)
    .filter((each) => !isCitation(each) || /\w{2}\W*$(?<![`"”]\W?)/.test(each.text.slice(-9)));
  const isTopic = isTitle(passage.head) || isPointHeader(passage.head);
  const topic = isTopic ? '' : line === passage.head ? lead : passage.opening;
  const before = `${topic}\n${textOf(above)}\n${line === passage.head ? '' : lead}`;

  const rivals = verdictsIn(passage).filter(
    (each) => each.stance !== stance && (isDeliberate(each) || (verdict.isLoose && !each.lead)),
  );
  const hasRival = rivals.some(
    (each) =>
      !each.isLoose && (each.isLabelled || stance !== 'PARTIAL') && !/^: \d+$|^ =/.test(each.rest),
  );
  const rest = `${verdict.rest}\n${textOf(below)}`.replace(/\n$/, '');
  const isDoubtful =
    hasRival ||
    isInDoubt({ ...verdict, rest }, before) ||
    (stance === 'AGREE' && !standsAlone(verdict, passage, [...above, ...below]));
  return { passage, verdict, stance: isDoubtful ? null : stance };
}

/** Whether an agreement is this reviewer's, on the whole point, and comes with nothing but a reason. */
function standsAlone(verdict: Placed, { head }: Passage, others: Line[]): boolean {
  const { lead, phrase, rest, line, isLabelled } = verdict;
  // Far into an answer, an agreement that is nobody's may be on any part of it.
  const isAside = /\w\. .*\w.*[:.] ?$/.test(lead) && /\w/.test(rest) && !/^\W*I /.test(phrase);
  if (!isLabelled && (isAside || MAY_BE_A_NAME.test(lead))) return false;
  if (others.some(({ kind, raw }) => kind === 'code' && plainlyObjects(raw))) return false;

  const more = textOf(others.filter(isProse));
  // Below a title the text is the reason. Below a one-line verdict, a further line is a further thought.
  if (!isTitle(head) && statesFault(more)) return false;

  const words = `${rest.replace(/^ with (?:this|that|it|you)\./, '')}\n${more}`;
  return isPlain(words, warrantOf(verdict, line === head));
}

function warrantOf({ lead, phrase, rest }: Placed, isOnHead: boolean): Warrant {
  if (isOnHead && /^ ?AGREE(?::|$)/.test(lead + phrase + rest)) return 'format';
  return CLOSES.test(phrase) ? 'report' : 'none';
}

function verdictsIn({ head, opening, body }: Passage): Placed[] {
  const lines = [head, ...body.slice(0, LINES_SEARCHED)];
  return lines.flatMap((line, index) => {
    if (!known.has(line)) {
      const text =
        line === head ? opening.replace(BOARD_STATUS, '').replace(/^ is /, ' ') : line.text;
      const found =
        isProse(line) && !isPointHeader(line) && !/^(?:Status|STATUS): agreed$/.test(text)
          ? findVerdict(text)
          : null;

      // A label may stand alone, with its value on the next line.
      const above = lines[index - 1]?.text ?? '';
      const isLabelled =
        found?.isLabelled === true || (/^[\w ]+:?$/.test(above) && hasVerdictLabel(above));
      const isStray =
        line !== head && !isLabelled && found?.isLoose === true && (index > 1 || found.lead !== '');
      known.set(line, found && !isStray ? { ...found, isLabelled, line } : null);
    }
    return known.get(line) ?? [];
  });
}

function isDeliberate({ isLabelled, form, lead }: Placed): boolean {
  return (isLabelled || form === 'declared') && !/\w/.test(lead);
}

/** "I agree" below another reviewer's words may be meant for them, and "Alpha: agree" is Alpha's. */
function isBelowAName({ line, lead }: Placed, { head, body }: Passage): boolean {
  const above = [head, ...body.slice(0, body.indexOf(line))];
  return (
    /^[^.]*[:—–] ?$/.test(lead) || above.some(({ text }) => namesOthers(text) && !verdictAt(text))
  );
}
