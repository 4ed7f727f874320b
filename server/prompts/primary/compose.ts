import { hasReviewers, openDisagreements } from '@/machines/round/board';
import type { Coverage } from '@/machines/round/events';
import { unconsumedEvents } from '@/machines/round/inputs';
import type { Settings } from '@/server/config/settings';
import { namingFor, type NameOf } from '@/server/debate/aliases';
import type { Dossier, StoredReply } from '@/server/debate/dossier';
import { questionsLeftOpen } from '@/server/debate/passed-questions';
import type { PrimaryStage } from '@/server/debate/events';
import { unclearPassagesOf } from '@/server/debate/unclear';
import type { Db } from '@/server/store/db';
import { textOf } from '@/server/store/log';
import analyseTask from './analyse.md?raw';
import { analysisFormat } from './analysis-format';
import { inputParts, problemParts, textsOf } from '../background';
import { pointForPrimary, referenceTo } from '../board';
import finalFormat from './final-format.md?raw';
import finaliseTask from './finalise.md?raw';
import nextRoundTask from './next-round.md?raw';
import { commentParts, planParts } from '../plan';
import { standingForPrimary, type Standing } from '../standing/compose';
import { proposalsForPrimary } from '../proposal/compose';
import revisePlanTask from './revise-plan.md?raw';
import {
  citation,
  fenced,
  labelled,
  lines,
  paragraphs,
  quoted,
  resultOfCheck,
  section,
} from '../text';
import unclearTask from './unclear.md?raw';

/** For all new replies together. Whatever is cut, the board still carries every stance and reason. */
const REPLY_BUDGET_CHARACTERS = 300_000;

const TASKS_FOR_UNCLEAR = {
  analyse: unclearTask.trim(),
  finalise: 'The developer has not placed these. List any that finds fault under "Unresolved".',
};

export interface PrimaryPrompt extends Coverage {
  text: string;
}

/** Self-contained: a fresh process and a new chat window need nothing else. */
export async function primaryPrompt(
  db: Db,
  dossier: Dossier,
  settings: Settings,
  stage: PrimaryStage,
  standing: Standing,
): Promise<PrimaryPrompt> {
  const { latest } = dossier;
  const { context } = dossier.round;
  const revisesPlan = latest?.body.plan?.isDiff === false;
  const nameOf = namingFor(context, settings.anonymous_reviewers);
  const consumed = unconsumedEvents(context);
  const newReplies = dossier.replies.filter(({ eventId }) => consumed.includes(eventId));
  const replies = await repliesText(db, newReplies, nameOf);
  const unclear = unclearPassagesOf(dossier).map(({ reviewer, key, text, replyId }) => {
    const label = `From ${nameOf(reviewer)}, ${key ? `on ${key}` : 'on no known point'}`;
    return replies.givenWhole.includes(replyId) ? referenceTo(label, text) : labelled(label, text);
  });
  const format = analysisFormat({
    earlierRound: latest !== null,
    objections: openDisagreements(context).length + unclear.length > 0,
  });

  const material = paragraphs(
    section('The problem', textsOf(problemParts(dossier))),
    section('Notes, answers, alternatives and evidence', textsOf(inputParts(dossier))),
    standingForPrimary(standing, revisesPlan ? 'plan' : 'analysis'),
    stage === 'analyse' && proposalsForPrimary(dossier, nameOf),
    latest?.body.plan
      ? section(
          `The ${latest.body.plan.isDiff ? 'change' : 'plan'} under review`,
          textsOf([...planParts(latest), ...commentParts(dossier, latest)]),
        )
      : section(`Your analysis of round ${context.analyses.length}`, previousAnalysis(dossier)),
    section('New replies from reviewers, word for word', replies.texts),
    section(
      'The board',
      context.points.map((point) => pointForPrimary(dossier, point, nameOf, replies.givenWhole)),
    ),
    section('Unclear passages', unclear, unclear.length > 0 && TASKS_FOR_UNCLEAR[stage]),
    section('The developer asks you', questionsForPrimary(dossier)),
  );

  const text =
    stage === 'finalise'
      ? paragraphs(finaliseTask.trim(), material, section('Your answer', finalFormat.trim()))
      : paragraphs(
          analyseTask.trim(),
          material,
          latest && section('This round', (revisesPlan ? revisePlanTask : nextRoundTask).trim()),
          section('Your answer', !revisesPlan && statusAdvice(dossier), format),
        );
  return {
    text: `${text}\n`,
    consumed,
    asOf: context.lastChange,
  };
}

function previousAnalysis(dossier: Dossier): string[] {
  const { latest } = dossier;
  if (!latest) return [];
  const { summary, solution, alternatives, openPoints } = latest.body;

  return [
    labelled('Summary', summary),
    lines(
      `Your solution: ${quoted(solution.title)}`,
      solution.description && labelled('Description', solution.description),
      solution.evidence.map((quote) => citation(quote)),
    ),
    ...alternatives.map(({ title, description, evidence }) =>
      lines(
        labelled(`Passed over, ${quoted(title)}`, description),
        evidence.map((quote) => citation(quote)),
      ),
    ),
    lines(openPoints.map((text) => labelled('Not established', text))),
    ...questionsLeftOpen(dossier, latest).map(({ question, assumption }) =>
      lines(labelled('Unanswered question', question), labelled('Your assumption', assumption)),
    ),
  ];
}

async function repliesText(
  db: Db,
  replies: StoredReply[],
  nameOf: NameOf,
): Promise<{ texts: string[]; givenWhole: number[] }> {
  const share = Math.floor(REPLY_BUDGET_CHARACTERS / Math.max(1, replies.length));
  const texts: string[] = [];
  const givenWhole: number[] = [];

  for (const { number, eventId, reviewer, receipt } of replies) {
    const body = await textOf(db, eventId, 'body');
    const isWhole = body.length <= share;
    if (isWhole) givenWhole.push(number);
    texts.push(
      lines(
        `From ${nameOf(reviewer)}:`,
        fenced(body.slice(0, share).toWellFormed()),
        !isWhole && `(Cut here: ${body.length - share} more characters are in the ledger.)`,
        receipt.withoutSight && 'It was written without sight of the code.',
        receipt.quotes
          .filter(({ key }) => key === null)
          .map((quote) => (isWhole ? resultOfCheck(quote) : citation(quote))),
      ),
    );
  }
  return { texts, givenWhole };
}

function questionsForPrimary({ queries, round }: Dossier): string[] {
  const unseen = unconsumedEvents(round.context);
  const pending = queries.filter(
    ({ reviewer, eventId }) => reviewer === null && unseen.includes(eventId),
  );
  if (pending.length === 0) return [];

  return [
    ...pending.map(({ key, body }) => labelled(`About ${key}`, body)),
    'Answer each in your next analysis, under `changes`, starting with the key of its point.',
  ];
}

function statusAdvice({ round }: Dossier): string {
  const concerns = round.context.points.some(({ raised }) => raised)
    ? ' Mark a reviewer’s concern `agreed` only if you adopt it, and `disputed` if you do not.'
    : '';
  return hasReviewers(round.context)
    ? `Mark a point \`open\` until reviewers have spoken on it. Its real status is worked out from their own words.${concerns}`
    : 'No reviewer takes part. Mark a point `agreed` if you are confident of it, and `open` if the developer should rule on it.';
}
