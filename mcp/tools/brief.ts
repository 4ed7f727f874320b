import { defineTool, id } from '../tool';

export const briefTools = [
  defineTool({
    name: 'dlg_brief',
    description: 'Read the implementation brief that the developer approved for a problem.',
    readOnly: true,
    args: { problem_id: id },
    run: async (api, { problem_id }) =>
      (await api.decisions.approvedBrief.query({ problemId: problem_id })).brief,
  }),
];
