import { claimsIn, isBare, type Claim } from './claims';
import { withoutDates } from './date';
import { wordsOf } from './inline';
import { misgivingIn } from './misgivings';
import { openingWord, type AdrStatus, type Meaning } from './status-words';

/** In the order in which a record passes through them. */
const STAGES: AdrStatus[] = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'];
const RETIRED: Meaning[] = ['rejected', 'deprecated', 'superseded'];
/** An empty tick box, or a template's `Superseded by: N/A`. */
const UNUSED =
  /^\[ \]|^(?:super[sc]ee?ded(?:[ _-]by)?|deprecated|rejected|ersetzt(?: durch)?)(?::[\s\p{P}]*|\W*(?:n\/?a|no|none|nothing|null|tbd|false|keine?)\W*)$/iu;

interface Stage {
  status: AdrStatus;
  claim: Claim;
}

export interface Declared {
  /** Null if the statements name none, or leave it in doubt. */
  status: AdrStatus | null;
  /** The statement that gives the status, or that raises the doubt. */
  wording: string;
  /** Every claim that was made, whether or not it counted. */
  claims: Claim[];
}

/** The first claim declares the status. A later one changes it only if it is plainly a next stage. */
export function statusIn(source: string[]): Declared {
  const statements = source.filter((each) => !UNUSED.test(wordsOf(each)));
  const claims = claimsAmong(statements.filter((each) => !isListOfChoices(each)));
  const stages: Stage[] = [];
  const declared = (status: AdrStatus | null, statement = ''): Declared => ({
    status,
    wording: wordsOf(statement),
    claims,
  });

  for (const claim of claims) {
    const opens = claim.statement === statements[0] && /nothing|self/.test(claim.follows);
    const status = stages.length === 0 ? firstStage(claim, opens) : nextStage(claim, stages);
    if (status === 'doubt') return declared(null, claim.statement);
    if (status) stages.push({ status, claim });
  }

  const chosen = isEveryStage(stages) ? undefined : latest(stages);
  if (chosen?.status === 'accepted') {
    // What a stage of its history says has been weighed already.
    const weighed = new Set(stages.map(({ claim }) => claim.statement));
    weighed.delete(chosen.claim.statement);
    const others = statements.filter((each) => !weighed.has(each));
    const misgiving = misgivingIn(others.map(wordsOf), wordsOf(chosen.claim.statement));
    if (misgiving) return declared(null, misgiving);
  }

  const whole = stages.length > 1 ? [...new Set(stages.map(({ claim }) => claim.statement))] : [];
  return declared(
    chosen?.status ?? null,
    chosen?.claim.statement ?? (whole.join('; ') || statements[0]),
  );
}

/** A template's `proposed | accepted | superseded by …`, of which nobody has chosen one. */
export function isListOfChoices(line: string): boolean {
  const choices = withoutDates(wordsOf(line))
    .split(/[|/／｜]|\bor\b/)
    .map((choice) => choice.replace(/^\P{L}+/u, '').trim());
  const words = choices.flatMap((choice) => {
    const word = openingWord(choice);
    return word && word.meaning !== 'built' && word.meaning !== 'supersedes' ? word.meaning : [];
  });
  const { size } = new Set(words);
  return size > 2 || (size === 2 && choices.every((choice) => /^\p{L}*\P{L}*$/u.test(choice)));
}

/** A lone word below a remark, as in a list of options, may be the verdict on that. */
function claimsAmong(statements: string[]): Claim[] {
  return statements.map(claimsIn).flatMap((claims, index, all) => {
    const isBelowRemark =
      all[index - 1]?.length === 0 && all.slice(0, index).some((each) => each[0]);
    return claims.map((claim): Claim =>
      isBelowRemark && claim.follows === 'nothing' && isBare(claim)
        ? { ...claim, follows: 'prose' }
        : claim,
    );
  });
}

function firstStage(claim: Claim, opens: boolean): AdrStatus | 'doubt' | null {
  const { meaning, extent, isPlain, isHedged, follows } = claim;
  if (meaning === 'supersedes') return null;
  if (meaning === 'proposed' || meaning === 'accepted' || meaning === 'built') {
    if (!isPlain && follows === 'prose') return null;
    if (isHedged) return 'doubt';
    return meaning === 'built' ? 'accepted' : meaning;
  }

  if (claim.isEarlier) return null;
  if (!opens && !isPlain && extent === 'whole') return null;
  // What is retired in part still stands for the rest.
  if (extent === 'part') return meaning === 'rejected' ? 'doubt' : 'accepted';
  if (isHedged) return 'doubt';
  return follows === 'prose' || (extent === 'some' && meaning !== 'rejected') ? 'doubt' : meaning;
}

function nextStage(claim: Claim, before: Stage[]): AdrStatus | 'doubt' | null {
  const { meaning, extent, isPlain, isHedged, follows, date } = claim;
  if (claim.isEarlier) return null;
  if (extent === 'unclear') return 'doubt';
  if (meaning === 'supersedes' || !isPlain || extent !== 'whole') return null;
  if (isHedged) return RETIRED.includes(meaning) ? 'doubt' : null;
  // `Proposed, implemented on a branch` is still a proposal.
  if (meaning === 'built') return follows === 'nothing' || follows === 'arrow' ? 'accepted' : null;

  // `Proposed. Approved by Sam` may still wait for others.
  const isProposal = before.every(({ status }) => status === 'proposed');
  const isInPassing = follows === 'prose' || (follows === 'claim' && !date);
  if (meaning === 'accepted' && isProposal && isInPassing) return 'doubt';

  // Rejection is no usual sequel to acceptance, so `Accepted (rejected in 2019)` may look back.
  const last = before.at(-1);
  const isOrdered = claim.isLater || (date !== null && date !== last?.claim.date);
  if (meaning === 'rejected' && last?.status === 'accepted' && follows === 'claim' && !isOrdered) {
    return 'doubt';
  }

  if (follows !== 'prose') return meaning;
  return meaning === 'proposed' || meaning === 'accepted' ? null : 'doubt';
}

/** A template's choices again, one to a line. No record is both accepted and rejected on no day. */
function isEveryStage(stages: Stage[]): boolean {
  const undated = new Set(stages.filter(({ claim }) => !claim.date).map(({ status }) => status));
  return undated.has('proposed') && undated.has('accepted') && undated.has('rejected');
}

/** By an arrow, else by date, else the furthest, since histories run in either direction. */
function latest(stages: Stage[]): Stage | undefined {
  if (stages.at(-1)?.claim.follows === 'arrow') return stages.at(-1);

  // An amendment that is proposed later does not make a proposal of the record again.
  const decided = stages.filter(({ status }) => status !== 'proposed');
  const history = decided.length > 0 ? decided : stages;
  const [newest] = history
    .filter(({ claim }) => claim.date)
    .toSorted((a, b) => String(b.claim.date).localeCompare(String(a.claim.date)) || further(a, b));
  const open = history.filter((each) => each === newest || !each.claim.date);
  const [furthest] = open.toSorted(further);
  if (!furthest || furthest.status === 'accepted') return furthest;

  // No history begins with a return, so one at either end is the latest.
  const ends = open.filter((each) => each === history[0] || each === history.at(-1));
  const returned = ends.find(({ claim }) => claim.isReturn);
  const isBetweenAcceptances = ends.filter(({ status }) => status === 'accepted').length === 2;
  return returned ?? (isBetweenAcceptances ? undefined : furthest);
}

function further(a: Stage, b: Stage): number {
  return STAGES.indexOf(b.status) - STAGES.indexOf(a.status);
}
