import type { PointView } from '@/server/debate/views/board';
import type { HistoryEntry } from '@/server/debate/views/history';
import type { ProblemDetail } from '@/server/views/detail';
import { analysedProblem, pasteAnalysis, testLedger, type Api } from './ledger';

interface Debate {
  person: Api;
  agent: Api;
  problemId: number;
  show: () => Promise<ProblemDetail>;
  point: (key: string) => Promise<PointView | undefined>;
  history: (key: string) => Promise<readonly HistoryEntry[] | undefined>;
  analyse: (changes?: object) => Promise<void>;
  reply: (reviewer: string, body: string) => ReturnType<Api['reviews']['addReply']>;
}

/** The sample problem after its first analysis, with reviewers who reply by copy and paste. */
export async function debate(names = ['ada', 'bob']): Promise<Debate> {
  const { person, agent } = await testLedger({ secondary_names: names });
  const problemId = await analysedProblem(person);
  const show = (): Promise<ProblemDetail> => person.problems.get({ problemId });

  return {
    person,
    agent,
    problemId,
    show,
    point: async (key) => (await show()).board.find((each) => each.key === key),
    history: async (key) => (await person.board.histories({ problemId, key }))[0]?.history,
    analyse: (changes) => pasteAnalysis(person, problemId, changes),
    async reply(reviewer, body) {
      await person.reviews.copyHandoff({ problemId, reviewer });
      return person.reviews.addReply({ problemId, reviewer, body });
    },
  };
}
