import { BRIEF_HEADINGS } from '@/machines/brief-headings';
import { withRealNames } from '@/server/debate/aliases';
import type { Dossier } from '@/server/debate/dossier';
import { boardOf, type DisagreementView, type PointView } from '@/server/debate/views/board';
import { analysisView } from '@/server/debate/views/analysis';
import {
  importedDisagreementsOf,
  type ImportedDisagreement,
} from '@/server/debate/views/imported-disagreements';
import { planWithText } from '@/server/debate/plans';
import { distinctByWords, normalised, sameWords } from '@/server/debate/wording';
import { wasFound, type CheckedQuote } from '@/server/problems/quotes/types';
import type { Alternative } from '@/server/store/generated/client';
import { promisedSlug } from '@/server/worklogs/promised';
import { lapseParts, problemParts, textsOf } from '@/server/prompts/background';
import { commentParts } from '@/server/prompts/plan';
import { fenced, labelled, lines, paragraphs, quoted, section } from '@/server/prompts/text';
import implementTask from '@/server/prompts/implementer/implement.md?raw';
import inPowerShell from '@/server/prompts/implementer/work-log-powershell.md?raw';
import workLogTask from '@/server/prompts/implementer/work-log.md?raw';

/** What a brief takes from the settings and the files. */
export interface Surroundings {
  checks: string[];
  /** The evidence behind the decision, checked against the files. */
  quotes: CheckedQuote[];
}

/** A shorter text may stand in another by chance. */
const SHORTEST_REPEAT = 40;

/**
 * The text that the person approves and the implementer is sent. The same input always gives the
 * same bytes. An agent's notes, evidence and unselected alternatives never get into it, and nor do
 * open or deferred disagreements.
 */
export function composeBrief(
  dossier: Dossier,
  selected: Alternative,
  approvalNote: string,
  { checks, quotes }: Surroundings,
): string {
  const board = boardOf(dossier);
  const { selection } = dossier;
  const record = {
    ...dossier,
    children: dossier.children.filter(({ authority }) => authority === 'person'),
    ancestors: dossier.ancestors.filter(
      ({ authority, chosen }) => authority === 'person' || chosen,
    ),
  };

  const place = dossier.state.context.alternatives.findIndex(({ uid }) => uid === selected.uid);
  const plan = planWithText(dossier, selected.description);
  const isNew = firstMentions(dossier.problem.context, selected.title);

  const brief = paragraphs(
    implementTask.trim(),
    section(BRIEF_HEADINGS.problem, textsOf(problemParts(record))),
    section(
      BRIEF_HEADINGS.decision,
      `Title: ${quoted(selected.title)}`,
      isNew(selected.description) && fenced(selected.description),
      plan?.body.plan?.isDiff &&
        'The working directory already has this change. Alter it only as far as the rulings and comments below ask.',
      selection &&
        isNew(selection.rationale) &&
        labelled(selection.fromFinal ? 'Why, in the proposal’s words' : 'Why', selection.rationale),
      isNew(approvalNote) && labelled('The developer’s note on approving', approvalNote),
    ),
    section(
      BRIEF_HEADINGS.rulings,
      board.map((point) => rulingText(point, isNew)),
      board.flatMap((point) => resolutionTexts(point, isNew)),
      importedDisagreementsOf(dossier).map(importedResolutionText),
    ),
    section('The developer’s notes and answers', developersWords(dossier, isNew)),
    section(BRIEF_HEADINGS.comments, textsOf(commentParts(dossier, plan))),
    section('Assumed when questions lapsed', textsOf(lapseParts(dossier))),
    !plan &&
      isPrimarysWork(dossier, selected) &&
      section(
        'Agreed among the models (their claim, not a ruling)',
        board
          .filter(({ status, position }) => status === 'agreed' && isNew(position))
          .map(agreementText),
      ),
    outOfScope(dossier, selected),
    section('Where the code is', placesOf(quotes)),
    section(
      'The checks',
      checks.length > 0 && 'These are run on your work, in this order, and must pass.',
      checks.map((command, index) => labelled(`Check ${index + 1}`, command)),
    ),
    section(
      'Your work log',
      workLogTask.trim().replaceAll('{{slug}}', promisedSlug(dossier.problem, place)),
      process.platform === 'win32' && inPowerShell.trim(),
    ),
  );
  return `${brief}\n`;
}

type IsNew = (text: string) => boolean;

/** Tells, for each text in the order of the brief, whether it has yet to be said. */
function firstMentions(...opening: string[]): IsNew {
  const said = opening.map(normalised);

  return (text) => {
    const words = normalised(text);
    const isIn = (earlier: string): boolean =>
      words.length < SHORTEST_REPEAT ? earlier === words : earlier.includes(words);
    return words !== '' && !said.some(isIn) && said.push(words) > 0;
  };
}

/** A ruling outranks the rest, so one that only repeats something still has to be named. */
function rulingText({ key, topic, ruling }: PointView, isNew: IsNew): string {
  if (!ruling) return '';
  const whose = ruling.side === 'reviewer' ? ', adopting a reviewer’s words' : '';
  return saidOnce(`[${key}] ${quoted(topic)}${whose}`, ruling.text, isNew);
}

function saidOnce(label: string, text: string, isNew: IsNew): string {
  const opening = `${text.slice(0, SHORTEST_REPEAT).toWellFormed()}…`;
  const isRepeat = !isNew(text) && text.length > 2 * SHORTEST_REPEAT;
  return isRepeat
    ? `${label}: the words above that begin ${quoted(opening)}`
    : labelled(label, text);
}

/** Only the places: the implementer has the code, and a quote that was not found would mislead. */
function placesOf(quotes: CheckedQuote[]): string {
  const found = quotes.filter(({ check }) => wasFound(check));
  const places = new Set(found.map(({ check }) => `- ${quoted(`${check.path}:${check.line}`)}`));
  return places.size > 0 ? lines('The evidence for the decision was found at:', [...places]) : '';
}

const OUTCOMES: Partial<Record<string, string>> = {
  accept: 'Objection accepted; act on it',
  reject: 'Objection rejected; do not act on it',
  own: 'Objection answered by the developer’s own solution',
};

/** A ruling on the point has the last word, so what was resolved before it is left out. */
function resolutionTexts({ key, topic, ruling, disagreements }: PointView, isNew: IsNew): string[] {
  if (ruling) return [];

  const textOf = ({ resolution, argument, note }: DisagreementView): string => {
    const outcome = OUTCOMES[resolution ?? ''];
    if (!outcome) return '';
    const heading = `[${key}] ${quoted(topic)}. ${outcome}`;
    return lines(
      argument ? saidOnce(heading, argument, isNew) : `${heading}. The reviewer gave no reason.`,
      note && saidOnce(resolution === 'own' ? 'That solution' : 'Because', note, isNew),
    );
  };
  return disagreements.map(textOf);
}

function importedResolutionText({ resolution, summary, note }: ImportedDisagreement): string {
  const outcome = OUTCOMES[resolution ?? ''];
  return outcome
    ? lines(labelled(outcome, summary), note && labelled('The developer’s note', note))
    : '';
}

function developersWords({ notes, answers }: Dossier, isNew: IsNew): string[] {
  return [
    ...notes
      .filter(({ authority, body }) => authority === 'person' && isNew(body))
      .map(({ body }) => labelled('Note', body)),
    ...answers.map(({ question, body }) =>
      lines(labelled('Question', question), labelled('Answer', body)),
    ),
  ];
}

function agreementText({ key, topic, position, confirmedBy }: PointView): string {
  const unreviewed = confirmedBy.length === 0 ? ' (the primary alone)' : '';
  return labelled(`[${key}] ${quoted(topic)}${unreviewed}`, position);
}

/** The board describes the primary's solution, and would contradict any other. */
function isPrimarysWork(dossier: Dossier, { origin, title }: Alternative): boolean {
  if (origin === 'final') return true;
  if (origin !== 'analysis') return false;

  // The primary's latest word on this option counts, also when later rounds no longer list it.
  const isIt = (option: { title: string }): boolean =>
    sameWords(withRealNames(dossier.round.context, option.title), title);
  const lastWord = dossier.analyses.findLast(
    ({ body }) => isIt(body.solution) || body.alternatives.some(isIt),
  );
  return !lastWord?.body.alternatives.some(isIt);
}

/** Earlier drafts of the same proposal are not other options, so they are not listed. */
function outOfScope(dossier: Dossier, selected: Alternative): string {
  const analysis = dossier.latest && analysisView(dossier, dossier.latest);
  const recommended = analysis?.solution.title;
  const passedOver = analysis?.alternatives.map(({ title }) => title) ?? [];
  const titles = [
    ...dossier.alternatives
      .filter(({ origin, authority }) => origin === 'added' && authority === 'person')
      .map(({ title }) => title),
    ...passedOver,
    ...(recommended && !isPrimarysWork(dossier, selected) ? [recommended] : []),
  ].filter((title) => !sameWords(title, selected.title));

  return section(
    'Out of scope',
    titles.length > 0 &&
      'These were considered and not chosen. Build none of them, except as far as the decision and rulings above call for it.',
    lines(distinctByWords(titles, (title) => title).map((title) => `- ${quoted(title)}`)),
  );
}
