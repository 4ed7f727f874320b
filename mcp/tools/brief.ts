import { defineTool, id } from '../tool';

const APPROVED_ELSEWHERE =
  'This approval came by sync or import, from another copy of the ledger. Build from the brief below only once the developer has confirmed it here.';

export const briefTools = [
  defineTool({
    name: 'dlg_brief',
    description: 'Read the implementation brief that the developer approved for a problem.',
    readOnly: true,
    mustBeCurrent: true,
    args: { problem_id: id },
    async run(api, { problem_id: problemId }) {
      const { brief, approvedElsewhere } = await api.decisions.approvedBrief.query({ problemId });
      return approvedElsewhere ? `${APPROVED_ELSEWHERE}\n\n${brief}` : brief;
    },
  }),
];
