import { isProposal } from '@/machines/problem/authors';
import type { Dossier } from '@/server/debate/dossier';
import { analysisView } from '@/server/debate/views/analysis';
import { boardOf } from '@/server/debate/views/board';
import { importedDisagreementsOf } from '@/server/debate/views/imported-disagreements';
import { distinctByWords, sameWords } from '@/server/debate/wording';
import type { Dissent, RecordDetail } from './types';

export type Reasoning = Pick<
  RecordDetail,
  'context' | 'description' | 'rationale' | 'rejected' | 'dissent'
>;

/** Why a problem was decided as it was, what was passed over, and who objected. */
export function reasoningOf(dossier: Dossier): Reasoning {
  return {
    context: dossier.problem.context,
    description: dossier.selected?.description ?? '',
    rationale: dossier.selection?.rationale ?? '',
    rejected: rejectedIn(dossier),
    dissent: dissentIn(dossier),
  };
}

/**
 * The primary's earlier drafts of the chosen proposal are not other options. Nor are the independent
 * proposals that it was made from, except as the analysis passes them over.
 */
function rejectedIn(dossier: Dossier): Reasoning['rejected'] {
  const { selected, latest, alternatives } = dossier;
  if (!selected) return [];

  const analysis = latest && analysisView(dossier, latest);
  const passedOver = analysis?.alternatives ?? [];
  const followsPrimary =
    selected.origin === 'final' ||
    (selected.origin === 'analysis' &&
      !passedOver.some(({ title }) => sameWords(title, selected.title)));

  const options = [
    ...alternatives.filter(({ origin }) => origin === 'added' || origin === 'own'),
    ...(followsPrimary && analysis ? [] : alternatives.filter(isProposal)),
    ...(analysis && !followsPrimary ? [analysis.solution] : []),
    ...passedOver,
  ].filter(({ title }) => !sameWords(title, selected.title));

  return distinctByWords(options, ({ title }) => title).map(({ title, description }) => ({
    title,
    reason: description,
  }));
}

function dissentIn(dossier: Dossier): Dissent[] {
  const onPoints = boardOf(dossier).flatMap(({ key, topic, ruling, disagreements }) =>
    disagreements.map(({ reviewer, argument, state, resolution, note }) => ({
      key,
      topic,
      reviewer,
      objection: argument,
      resolution: state === 'withdrawn' ? state : resolution,
      ruling: ruling?.text ?? note,
    })),
  );
  const imported = importedDisagreementsOf(dossier).map((each) => ({
    key: '',
    topic: '',
    reviewer: each.reviewer,
    objection: each.summary,
    resolution: each.resolution,
    ruling: each.note,
  }));
  return [...onPoints, ...imported];
}
