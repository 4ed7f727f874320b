import { confirmedBy, disagreementsOn, isFinding, isSettled } from '@/machines/round/board';
import type { Point } from '@/machines/round/context';
import { isObjection, type Severity } from '@/machines/stance';
import { concernsBehind, type Concern } from '../concerns';
import { rulingOn, type Dossier } from '../dossier';
import { mayDissent } from '@/server/reading/replies/words/signs';
import { argumentOf, standingStatements, type ReviewerStatement } from '../statements';
import { unclearPassagesOf } from '../unclear';
import { distinctByWords } from '../wording';
import { worstFirst } from '@/machines/severity';

/** A reviewer's words that are no open disagreement, and that the person has not answered. */
export interface UnansweredWords {
  /**
   * `concern`: its author has not agreed to what became of it. `objection`: made after the person
   * had ruled or answered. `doubt`: the reviewer could not judge. `remark`: on the whole proposal.
   * `agreement`: read as one, but long or pointed enough to hold a reservation that no sign gave away.
   */
  kind: 'unclear' | 'concern' | 'objection' | 'doubt' | 'remark' | 'agreement';
  key: string | null;
  reviewer: string;
  text: string;
  severity: Severity | null;
  replyId: number;
  line: number | null;
}

type Said = Omit<UnansweredWords, 'kind' | 'severity'> & { severity?: Severity | null };

/** With the open disagreements, this is all the dissent that an approval would go past. */
export function unansweredWordsOf(dossier: Dossier): UnansweredWords[] {
  const { context } = dossier.round;
  const points = context.points.filter((point) => !isFinding(point) || !isSettled(context, point));
  const onPoints = points.flatMap((point) => [
    ...concernsOn(dossier, point),
    ...statementsOn(dossier, point),
  ]);
  return [
    ...unclearPassagesOf(dossier).map((passage) => wordsAs('unclear', passage)),
    ...worstFirst(onPoints),
    ...remarksIn(dossier),
    ...points.flatMap((point) => agreementsOn(dossier, point)),
  ];
}

/**
 * Another reviewer's agreement settles the point, but does not speak for whoever raised it. Nor
 * does its own, for a concern that it has raised again.
 */
function concernsOn(dossier: Dossier, point: Point): UnansweredWords[] {
  const content = confirmedBy(dossier.round.context, point);

  const isMet = ({ reviewer, depth }: Concern): boolean =>
    content.includes(reviewer) &&
    standingStatements(dossier, point.key).some(
      (each) => each.reviewer === reviewer && each.depth > depth,
    );

  return concernsBehind(dossier, point.key)
    .filter((concern) => !isMet(concern) && concern.depth > ruledAt(dossier, point))
    .map((concern) => wordsAs('concern', concern));
}

function statementsOn(dossier: Dossier, point: Point): UnansweredWords[] {
  const disagreements = disagreementsOn(dossier.round.context, point);
  const isBeforeThePerson = ({ reviewer, replyUid }: ReviewerStatement): boolean =>
    disagreements.some(
      ({ closed, ...each }) =>
        each.reviewer === reviewer &&
        (closed === null || (closed.objection === replyUid && closed.as !== 'ruling')),
    );

  return standingStatements(dossier, point.key)
    .filter(({ stance, depth }) => stance !== 'AGREE' && depth > ruledAt(dossier, point))
    .filter((each) => (isObjection(each.stance) ? !isBeforeThePerson(each) : each.reason !== ''))
    .map((statement) => {
      const kind = isObjection(statement.stance) ? 'objection' : 'doubt';
      return wordsAs(kind, { ...statement, text: argumentOf(dossier, statement) });
    });
}

function agreementsOn(dossier: Dossier, point: Point): UnansweredWords[] {
  return standingStatements(dossier, point.key)
    .filter(({ stance, depth }) => stance === 'AGREE' && depth > ruledAt(dossier, point))
    .filter(({ reason }) => /[.!?]\s+\S|\n/.test(reason) || mayDissent(reason))
    .map((statement) => wordsAs('agreement', { ...statement, text: statement.reason }));
}

function wordsAs(kind: UnansweredWords['kind'], said: Said): UnansweredWords {
  const { key, reviewer, text, severity = null, replyId, line } = said;
  return { kind, key, reviewer, text, severity, replyId, line };
}

function ruledAt(dossier: Dossier, { key }: Point): number {
  return rulingOn(dossier, key)?.depth ?? 0;
}

/** Summaries, own solutions and open questions: each reviewer's latest, and any that may dissent. */
function remarksIn({ replies }: Dossier): UnansweredWords[] {
  const all = replies.flatMap(({ reviewer, number: replyId, receipt }): UnansweredWords[] => {
    const { summary, solution, open } = receipt;
    const text = [summary, solution && `Instead: ${solution}`, open && `Open: ${open}`]
      .filter(Boolean)
      .join('\n');
    return text ? [wordsAs('remark', { key: null, reviewer, text, replyId, line: null })] : [];
  });

  const latest = new Map(all.map((remark) => [remark.reviewer, remark]));
  const kept = all.filter(
    (remark) => latest.get(remark.reviewer) === remark || mayDissent(remark.text),
  );
  return distinctByWords(kept, ({ reviewer, text }) => `${reviewer} ${text}`);
}
