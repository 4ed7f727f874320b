import { withRealNames } from '@/server/debate/aliases';
import type { Dossier } from '@/server/debate/dossier';
import { boardOf, type DisagreementView, type PointView } from '@/server/debate/views/board';
import { analysisView } from '@/server/debate/views/analysis';
import {
  importedDisagreementsOf,
  type ImportedDisagreement,
} from '@/server/debate/views/imported-disagreements';
import { distinctByWords, sameWords } from '@/server/debate/wording';
import type { Alternative } from '@/server/store/generated/client';
import { promisedSlug } from '@/server/worklogs/promised';
import { lapseParts, problemParts, textsOf } from '@/server/prompts/background';
import { fenced, labelled, lines, paragraphs, quoted, section } from '@/server/prompts/text';
import implementTask from '@/server/prompts/implementer/implement.md?raw';
import workLogTask from '@/server/prompts/implementer/work-log.md?raw';

/**
 * The text that the person approves and the implementer is sent. The same dossier always gives the
 * same bytes. An agent's notes, evidence and unselected alternatives never get into it, and nor do
 * open or deferred disagreements.
 */
export function composeBrief(
  dossier: Dossier,
  selected: Alternative,
  approvalNote: string,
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

  const brief = paragraphs(
    implementTask.trim(),
    section('The problem', textsOf(problemParts(record))),
    section(
      'The approved decision',
      `Title: ${quoted(selected.title)}`,
      selected.description && fenced(selected.description),
      selection &&
        labelled(selection.fromFinal ? 'Why, in the proposal’s words' : 'Why', selection.rationale),
      approvalNote && labelled('The developer’s note on approving', approvalNote),
    ),
    section(
      'The developer’s rulings',
      board.map(rulingText),
      board.flatMap(resolutionTexts),
      importedDisagreementsOf(dossier).map(importedResolutionText),
    ),
    section('The developer’s notes and answers', developersWords(dossier)),
    section('Assumed when questions lapsed', textsOf(lapseParts(dossier))),
    isPrimarysWork(dossier, selected) &&
      section('Agreed among the models (their claim, not a ruling)', board.map(agreementText)),
    outOfScope(dossier, selected),
    section(
      'Your work log',
      workLogTask.trim().replaceAll('{{slug}}', promisedSlug(dossier.problem, selected)),
    ),
  );
  return `${brief}\n`;
}

function rulingText({ key, topic, ruling }: PointView): string {
  if (!ruling) return '';
  const whose = ruling.side === 'reviewer' ? ', adopting a reviewer’s words' : '';
  return labelled(`[${key}] ${quoted(topic)}${whose}`, ruling.text);
}

const OUTCOMES: Partial<Record<string, string>> = {
  accept: 'Objection accepted; act on it',
  reject: 'Objection rejected; do not act on it',
  own: 'Objection answered by the developer’s own solution',
};

/** A ruling on the point has the last word, so what was resolved before it is left out. */
function resolutionTexts({ key, topic, ruling, disagreements }: PointView): string[] {
  if (ruling) return [];

  const textOf = ({ resolution, argument, note }: DisagreementView): string => {
    const outcome = OUTCOMES[resolution ?? ''];
    if (!outcome) return '';
    const heading = `[${key}] ${quoted(topic)}. ${outcome}`;
    return lines(
      argument ? labelled(heading, argument) : `${heading}. The reviewer gave no reason.`,
      note && labelled(resolution === 'own' ? 'That solution' : 'Because', note),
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

function developersWords({ notes, answers }: Dossier): string[] {
  return [
    ...notes
      .filter(({ authority }) => authority === 'person')
      .map(({ body }) => labelled('Note', body)),
    ...answers.map(({ question, body }) =>
      lines(labelled('Question', question), labelled('Answer', body)),
    ),
  ];
}

function agreementText({ key, topic, position, status, confirmedBy }: PointView): string {
  if (status !== 'agreed') return '';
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
