import { z } from 'zod';
import { defineTool, id } from '../tool';

export const proposeTools = [
  defineTool({
    name: 'dlg_create_problem',
    description: 'Record something that the developer has to decide.',
    args: { title: z.string(), context: z.string().optional(), parent_id: id.optional() },
    async run(api, { parent_id, ...problem }) {
      const { problemId } = await api.problems.create.mutate({ ...problem, parentId: parent_id });
      return { id: problemId };
    },
  }),

  defineTool({
    name: 'dlg_add_alternative',
    description: 'Propose a solution to a problem. Only the developer can select it.',
    args: { problem_id: id, title: z.string(), description: z.string().optional() },
    async run(api, { problem_id, ...proposal }) {
      const added = await api.alternatives.add.mutate({ problemId: problem_id, ...proposal });
      return { id: added.alternativeId };
    },
  }),

  defineTool({
    name: 'dlg_add_evidence',
    description:
      'Attach an exact quote to a problem or an alternative. It is checked against the file.',
    args: {
      problem_id: id,
      quote: z.string(),
      source: z.string().optional().describe('path:line'),
      alternative_id: id.optional(),
    },
    async run(api, { problem_id, alternative_id, ...quote }) {
      const { evidenceId, check } = await api.problems.addEvidence.mutate({
        problemId: problem_id,
        alternativeId: alternative_id,
        ...quote,
      });
      return { id: evidenceId, check };
    },
  }),
];
