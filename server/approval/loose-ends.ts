import { worstFirst } from '@/machines/severity';
import type { Dossier } from '@/server/debate/dossier';
import { analysisView } from '@/server/debate/views/analysis';
import { boardOf, type DisagreementView } from '@/server/debate/views/board';
import {
  importedDisagreementsOf,
  type ImportedDisagreement,
} from '@/server/debate/views/imported-disagreements';
import { unansweredWordsOf, type UnansweredWords } from '@/server/debate/views/unanswered-words';

/** What the person would be deciding in spite of. None of it stops an approval. */
export interface LooseEnds {
  openDisagreements: DisagreementView[];
  openImportedDisagreements: ImportedDisagreement[];
  unansweredWords: UnansweredWords[];
  /** Reviewers whose latest reply was written with no sight of the code, and the cause. */
  withoutSight: { reviewer: string; cause: string }[];
  unsettledPoints: { key: string; topic: string }[];
  /** Also those that no longer wait: the decision rests on their assumptions all the same. */
  unansweredQuestions: { question: string; assumption: string }[];
}

export function looseEndsOf(dossier: Dossier): LooseEnds {
  const board = boardOf(dossier);
  const questions = dossier.latest ? analysisView(dossier, dossier.latest).questions : [];
  const latestReplies = new Map(dossier.replies.map((reply) => [reply.reviewer, reply]));

  return {
    openDisagreements: worstFirst(
      board.flatMap(({ disagreements }) => disagreements).filter(({ state }) => state !== 'closed'),
    ),
    openImportedDisagreements: importedDisagreementsOf(dossier).filter(
      ({ resolution }) => resolution === null,
    ),
    unansweredWords: unansweredWordsOf(dossier),
    withoutSight: [...latestReplies.values()].flatMap(({ reviewer, receipt }) =>
      receipt.withoutSight ? { reviewer, cause: receipt.withoutSight } : [],
    ),
    unsettledPoints: board
      .filter(({ settled }) => !settled)
      .map(({ key, topic }) => ({ key, topic })),
    unansweredQuestions: questions.filter(({ status }) => status !== 'answered'),
  };
}
