import { disagreementsOn, isStanding, pointsToAsk, statusOf } from '@/machines/round/board';
import type { Point } from '@/machines/round/context';
import { withoutMentions, type NameOf } from '@/server/debate/aliases';
import { concernsBehind } from '@/server/debate/concerns';
import { adviceOn } from '@/server/debate/disagreements';
import type { Dossier, StoredAnalysis } from '@/server/debate/dossier';
import { questionsLeftOpen } from '@/server/debate/passed-questions';
import { standingStatements, textOfPoint, type PointText } from '@/server/debate/statements';
import { unclearPassagesOf } from '@/server/debate/unclear';
import { fromJson } from '@/server/store/db';
import type { Query } from '@/server/store/generated/client';
import { inputParts, problemParts, type Part } from '../background';
import { concernText, resolutionsOn, rulingText, statementText } from '../board';
import { commentParts, planParts } from '../plan';
import { ownProposalParts } from '../proposal/compose';
import { citation, labelled, lines, quoted, type Block } from '../text';

export interface Recipient {
  name: string;
  /** It needs only the place of a quote. */
  hasCode: boolean;
  /** It has not replied yet, so it is shown no other reviewer's position. */
  blind: boolean;
  focus: string | null;
  nameOf: NameOf;
}

export interface PointPart extends Part {
  key: string;
  topic: string;
  /** The first line, with the status. A change of status alone is no news. */
  heading: string;
  /** What the recipient itself said. A change to that is no news to it either. */
  own: string;
  /** The primary's answer to that. */
  answer: string;
}

/** Everything that a reviewer could be told, in pieces that can be compared with the last time. */
export interface HandoffParts {
  problem: Part[];
  input: Part[];
  /** Earlier decisions. */
  standing: Part[];
  proposal: Part[];
  decisions: Part[];
  points: PointPart[];
  /** The points that need no reply. */
  settled: PointText[];
  dropped: PointText[];
  queries: (Part & { key: string })[];
}

export function handoffParts(
  dossier: Dossier,
  analysis: StoredAnalysis,
  to: Recipient,
  standing: Part[],
): HandoffParts {
  const { context } = dossier.round;
  const withCode = !to.hasCode;
  const queries = pendingQueries(dossier, to.name);
  const isQueried = (point: Point): boolean => queries.some(({ key }) => key === point.key);

  // Until the primary takes it up, a raised point is nothing but another reviewer's position.
  const isVisible = ({ key, since, raised }: Point): boolean =>
    context.isPlan
      ? !raised || concernsBehind(dossier, key).some(({ reviewer }) => reviewer === to.name)
      : !to.blind || since !== null;
  const visible = context.points.filter((point) => isVisible(point) || isQueried(point));
  const wanted = pointsToAsk(context, to.name);
  const asked = visible.filter((point) => wanted.includes(point) || isQueried(point));
  const unasked = visible.filter((point) => !asked.includes(point));
  // A plan's text stands once, under the proposal, and a ruling takes the place of the position.
  const inBrief = ({ key, ruling }: Point): PointText => ({
    ...textOfPoint(dossier, key),
    ...((context.isPlan || ruling) && { position: '' }),
  });

  return {
    problem: problemParts(dossier),
    input: [...inputParts(dossier, { withCode }), ...ownProposalParts(dossier, to.name)],
    standing,
    proposal: analysis.body.plan
      ? [...planParts(analysis), ...commentParts(dossier, analysis)]
      : proposalParts(dossier, analysis, to),
    decisions: visible.flatMap((point) => decisionPart(dossier, point, to)),
    points: asked.map((point) => pointPart(dossier, point, to)),
    settled: unasked.filter(({ dropped }) => !dropped).map(inBrief),
    dropped: unasked.filter(({ dropped }) => dropped).map(inBrief),
    queries: queries.map((query) => ({
      id: idOfQuery(query),
      key: query.key,
      text: labelled(`About ${query.key}`, query.body),
    })),
  };
}

/** The person's questions to a reviewer, until it has replied to a handoff that carried them. */
function pendingQueries({ replies, handoffs, queries }: Dossier, name: string): Query[] {
  const lastReply = replies.findLast(({ reviewer }) => reviewer === name);
  const answered = handoffs.filter(
    ({ reviewer, depth }) => reviewer === name && depth < (lastReply?.depth ?? 0),
  );
  return queries.filter(
    (query) =>
      query.reviewer === name &&
      !answered.some(({ seen }) => idOfQuery(query) in fromJson<object>(seen)),
  );
}

function idOfQuery({ uid }: Query): string {
  return `query:${uid}`;
}

function proposalParts(dossier: Dossier, analysis: StoredAnalysis, to: Recipient): Part[] {
  const withCode = !to.hasCode;
  // What is to be judged goes out whole. Only the primary's remarks around it are trimmed.
  const remark = (text: string): string =>
    to.blind ? withoutMentions(dossier.round.context, text) : text;
  const { summary, solution, alternatives, openPoints } = analysis.body;

  return [
    { id: 'summary', text: labelled('Summary', remark(summary)) },
    {
      id: 'solution',
      text: lines(
        `Recommended: ${quoted(solution.title)}`,
        solution.description && labelled('Description', solution.description),
      ),
    },
    ...solution.evidence.map((quote) => ({
      id: 'quote',
      name: quote.quote,
      text: citation(quote, { withCode }),
    })),
    ...alternatives.map(({ title, description, evidence }) => ({
      id: 'option',
      name: title,
      text: lines(
        labelled(`Passed over, ${quoted(title)}`, remark(description)),
        evidence.map((quote) => citation(quote, { withCode })),
      ),
    })),
    ...questionsLeftOpen(dossier, analysis).map(({ question, assumption }) => ({
      id: 'question',
      name: question,
      text: lines(
        labelled('Unanswered question', question),
        labelled('Assumed meanwhile', assumption),
      ),
    })),
    ...openPoints
      .map(remark)
      .filter(Boolean)
      .map((text) => ({
        id: 'open',
        name: text,
        text: labelled('Not established', text),
      })),
  ];
}

function decisionPart(dossier: Dossier, point: Point, to: Recipient): Part[] {
  const text = lines(
    rulingText(dossier, point),
    !to.blind && resolutionsOn(dossier, point, youOr(to)),
  );
  return text ? [{ id: `decision:${point.key}`, text }] : [];
}

function pointPart(dossier: Dossier, point: Point, to: Recipient): PointPart {
  const { context } = dossier.round;
  const { key, topic, position, evidence } = textOfPoint(dossier, point.key);
  const options = { withCode: !to.hasCode };
  // No primary answers the reviewers of a plan, so they stay blind to each other in every round.
  const isShown = ({ reviewer }: { reviewer: string }): boolean =>
    !to.blind && (!context.isPlan || reviewer === to.name);
  const statements = standingStatements(dossier, key).filter(isShown);
  const said = (own: boolean): string[] =>
    statements
      .filter(({ reviewer }) => (reviewer === to.name) === own)
      .map((statement) => statementText(dossier, statement, point, youOr(to), options));

  const concerns = concernsBehind(dossier, key).filter(isShown);
  const unclear = unclearPassagesOf(dossier).filter(
    (each) => each.key === key && each.reviewer === to.name,
  );
  const objection = disagreementsOn(context, point).find(
    (each) => each.reviewer === to.name && isStanding(context, each),
  );
  const advice = objection && adviceOn(dossier, objection.uid);

  return {
    id: `point:${key}`,
    key,
    topic,
    heading: `[${key}] ${quoted(topic)} (${to.blind || context.isPlan ? 'open' : statusOf(context, point)})`,
    text: lines(
      concerns.map((concern) =>
        concern.text === topic
          ? `Raised by ${youOr(to)(concern.reviewer)}.`
          : concernText(concern, youOr(to)),
      ),
      context.isPlan
        ? whatBecameOf(point, context.analyses.length, to)
        : [
            position ? labelled('Primary', position) : 'The primary has taken no position yet.',
            point.dropped && 'The primary’s latest analysis leaves this point out.',
          ],
      evidence.map((quote) => citation(quote, options)),
      said(false),
    ),
    own: lines(
      said(true),
      unclear.map(({ text }) => labelled('You, earlier, with no clear verdict', text)),
    ),
    answer: advice ? labelled('The primary’s answer to your objection', advice.reason) : '',
  };
}

function whatBecameOf({ raised, dropped, since }: Point, round: number, to: Recipient): Block {
  if (raised) return 'AGREE if this version answers the concern, and DISAGREE if it does not.';
  if (dropped) return 'This version no longer has this part. AGREE if nothing is lost by that.';
  if (to.blind) return null;
  return since === round ? 'It is new, or it or its setting has changed.' : 'It is unchanged.';
}

function youOr({ name, nameOf }: Recipient): NameOf {
  return (reviewer) => (reviewer === name ? 'You, earlier' : nameOf(reviewer));
}
