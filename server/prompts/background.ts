import { AT_TERMINAL, isProposal } from '@/machines/problem/authors';
import type { Dossier } from '@/server/debate/dossier';
import { standingLapses } from '@/server/debate/passed-questions';
import type { ProblemRecord } from '@/server/problems/record';
import { citation, labelled, lines, quoted } from './text';

/** One self-contained piece of context, with an id that stays the same while it is reworded. */
export interface Part {
  id: string;
  /** Words that tell it from others with the same `id`. */
  name?: string;
  text: string;
}

/** The problem, and what is known and decided about the larger problems that it is part of. */
export function problemParts({ problem, ancestors, children }: ProblemRecord): Part[] {
  const above = ancestors.map((ancestor) => ({
    id: `ancestor:${ancestor.uid}`,
    text: lines(
      `Part of the larger problem ${quoted(ancestor.title)}${byline(ancestor)}.`,
      ancestor.context && labelled('Its context', ancestor.context),
      ancestor.chosen && `The developer has chosen ${quoted(ancestor.chosen.title)} for it.`,
      ancestor.chosen?.description && labelled('That choice', ancestor.chosen.description),
    ),
  }));
  const own = lines(
    `Title${byline(problem)}: ${quoted(problem.title)}`,
    problem.context && labelled('Context', problem.context),
  );
  const below = children.map(({ title }) => quoted(title)).join(', ');

  return [
    { id: 'problem', text: own },
    ...above,
    ...(below ? [{ id: 'children', text: `Split off, to be decided separately: ${below}` }] : []),
  ];
}

/** What the developer, and agents on their own account, have added to the problem. */
export function inputParts(dossier: Dossier, { withCode = true } = {}): Part[] {
  const titleOf = (uid: string | null): string | undefined =>
    dossier.alternatives.find((alternative) => alternative.uid === uid)?.title;

  // An agent's evidence for a proposal goes with that, and with an alternative that was deleted.
  const listed = dossier.alternatives.filter((each) => !isProposal(each)).map(({ uid }) => uid);
  const isShown = ({ alternativeUid, authority }: Dossier['evidence'][number]): boolean =>
    authority === 'person' || alternativeUid === null || listed.includes(alternativeUid);

  return [
    ...dossier.notes.map((note) => ({
      id: `note:${note.uid}`,
      text: labelled(`Note from ${sourceOf(note)}`, note.body),
    })),
    ...dossier.answers.map(({ questionUid, question, body }) => ({
      id: `answer:${questionUid}`,
      text: lines(labelled('Question', question), labelled('The developer’s answer', body)),
    })),
    ...lapseParts(dossier),
    ...dossier.alternatives
      .filter(({ origin }) => origin === 'added')
      .map((alternative) => ({
        id: `alternative:${alternative.uid}`,
        text: lines(
          `Alternative suggested by ${sourceOf(alternative)}: ${quoted(alternative.title)}`,
          alternative.description && labelled('Description', alternative.description),
        ),
      })),
    ...dossier.evidence.filter(isShown).map((evidence) => {
      const subject = titleOf(evidence.alternativeUid);
      return {
        id: `evidence:${evidence.uid}`,
        text: lines(
          `Added by ${sourceOf(evidence)}${subject ? `, for ${quoted(subject)}` : ''}:`,
          citation(evidence, { withCode }),
        ),
      };
    }),
  ];
}

/** Each has the id that an answer to its question would have, so that one replaces it. */
export function lapseParts(dossier: Dossier): Part[] {
  return standingLapses(dossier).map(({ questionUid, question, assumption }) => ({
    id: `answer:${questionUid}`,
    text: lines(
      labelled('Question', question),
      'The developer did not answer before the deadline. The work goes on with the assumption, on the timer’s authority; the developer has not confirmed it.',
      labelled('The assumption', assumption),
    ),
  }));
}

export function textsOf(parts: Part[]): string[] {
  return parts.map(({ text }) => text);
}

function sourceOf({ authority }: { authority: string }): string {
  return authority === 'person' ? 'the developer' : 'an agent (not the developer)';
}

function byline(written: { authority: string; author: string }): string {
  if (written.authority === 'person') return '';
  return written.author === AT_TERMINAL
    ? ' (typed at a terminal)'
    : ` (written by ${sourceOf(written)})`;
}
