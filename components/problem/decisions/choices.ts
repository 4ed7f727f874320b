import type { CheckedQuote, Problem } from '@/components/problem/types';

export type Alternative = Problem['alternatives'][number];

/** Something that can be selected: a saved alternative, or an option of the latest analysis. */
export type Choice = {
  key: string;
  title: string;
  description: string;
  /** Where it came from, in words. */
  source: string;
  evidence: CheckedQuote[];
  selected: boolean;
} & ({ alternative: Alternative } | { analysisId: number; option?: number });

export function choiceKey(alternativeId: number): string {
  return `alternative:${alternativeId}`;
}

export function alternativeById(problem: Problem, id?: number | null): Alternative | undefined {
  return problem.alternatives.find((each) => each.id === id);
}

export function choicesOf(problem: Problem): Choice[] {
  const options = analysisOptions(problem);
  const isCopyOf = (saved: Alternative, option: Choice): boolean =>
    saved.origin === 'analysis' &&
    saved.title === option.title &&
    saved.description === option.description;

  const saved = problem.alternatives.toReversed().map((alternative): Choice => ({
    key: choiceKey(alternative.id),
    title: alternative.title,
    description: alternative.description,
    source: sourceOf(problem, alternative),
    evidence: [
      ...(options.find((option) => isCopyOf(alternative, option))?.evidence ?? []),
      ...problem.evidence.filter(({ alternativeId }) => alternativeId === alternative.id),
    ],
    // In a conflict the fold keeps one of them, which says nothing about the person's wish.
    selected: alternative.selected && problem.state !== 'conflicted',
    alternative,
  }));

  const unsaved = options.filter(
    (option) => !problem.alternatives.some((alternative) => isCopyOf(alternative, option)),
  );
  return [...saved, ...unsaved];
}

/** The latest analysis's solution, which for a plan is its latest version. */
export function recommendationOf(problem: Problem): Choice | undefined {
  const solution = problem.analysis?.solution;
  const alike = choicesOf(problem).filter(
    ({ title, description }) => title === solution?.title && description === solution.description,
  );
  return alike.find(({ selected }) => selected) ?? alike[0];
}

/** What is selected or else, in the order of their claim, what could be. */
export function dueChoice(problem: Problem): Choice | undefined {
  const { final } = problem;
  const choices = choicesOf(problem);
  const finalKey = final?.current && choiceKey(final.alternativeId);

  return (
    choices.find(({ selected }) => selected) ??
    choices.find(({ key }) => key === finalKey) ??
    recommendationOf(problem) ??
    choices[0]
  );
}

function analysisOptions({ analysis }: Problem): Choice[] {
  if (!analysis) return [];

  const { id: analysisId, author, round, solution, alternatives } = analysis;
  const shared = { analysisId, selected: false };

  return [
    {
      ...shared,
      ...solution,
      key: `analysis:${analysisId}`,
      source: `Recommended by ${author} in round ${round}`,
    },
    ...alternatives.map((other, option) => ({
      ...shared,
      ...other,
      option,
      key: `analysis:${analysisId}:${option}`,
      source: `Considered by ${author}`,
    })),
  ];
}

function sourceOf({ final }: Problem, { id, origin, author, authority }: Alternative): string {
  switch (origin) {
    case 'final':
      return id === final?.alternativeId ? 'Final proposal' : 'Earlier final proposal';
    case 'analysis':
      return `From an analysis by ${author}`;
    case 'primaryProposal':
    case 'reviewerProposal':
      return `Proposed independently by ${author}`;
    case 'own':
      return 'Your answer to an objection';
    case 'added':
      return authority === 'person' ? 'Added by you' : `Added by an agent (${author})`;
  }
}
