import { z } from 'zod';
import { page, pageOf } from '../pages';
import { defineTool, id } from '../tool';

/** The Go program's six, with its names, arguments and answers. */
export const reviewTools = [
  defineTool({
    name: 'dlg_problems',
    description: 'List the problems in this ledger, with their ids and statuses.',
    readOnly: true,
    args: {},
    run: (api) => api.compat.problems.query(),
  }),

  defineTool({
    name: 'dlg_status',
    description: "A problem's round, board counts, reviewers, replies and cost.",
    readOnly: true,
    args: { problem_id: id },
    run: (api, { problem_id }) => api.compat.status.query({ problemId: problem_id }),
  }),

  defineTool({
    name: 'dlg_handoff',
    description: 'Get the text that a reviewer is to review next, and mark it as sent.',
    args: {
      problem_id: id,
      to: z.string().describe("The reviewer's name, as dlg_status lists it."),
      peek: z.boolean().optional().describe('Do not mark it as sent.'),
      page,
    },
    async run(api, { problem_id: problemId, to, peek, page }) {
      const read = async (onlyPeeks: boolean): Promise<ReturnType<typeof pageOf>> =>
        pageOf((await api.compat.handoff.mutate({ problemId, to, peek: onlyPeeks })).text, page);

      // It counts as sent only once the reviewer has had all of it.
      const peeked = await read(true);
      return (peek || !peeked.isLast ? peeked : await read(false)).text;
    },
  }),

  defineTool({
    name: 'dlg_review',
    description: "Save a reviewer's reply to a handoff. Read the warnings that come back.",
    args: {
      problem_id: id,
      author: z.string().describe("The reviewer's name."),
      body: z.string().describe('A line for each point: [K1] AGREE or DISAGREE: the reason.'),
    },
    run: (api, { problem_id, ...reply }) =>
      api.compat.review.mutate({ problemId: problem_id, ...reply }),
  }),

  defineTool({
    name: 'dlg_note',
    description: 'Add context to a problem. A note is never a ruling or an answer.',
    args: { problem_id: id, text: z.string() },
    run: (api, { problem_id, text }) =>
      api.compat.note.mutate({ problemId: problem_id, body: text }),
  }),

  defineTool({
    name: 'dlg_parse',
    description:
      'The position on each point that was read from a saved reply, and its unclear passages.',
    readOnly: true,
    args: { review_id: id },
    run: (api, { review_id }) => api.compat.parse.query({ reviewId: review_id }),
  }),
];
