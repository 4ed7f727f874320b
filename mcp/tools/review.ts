import { z } from 'zod';
import { GO_STATUSES } from '@/server/transfer/go/rows/status';
import { defineTool, id } from '../tool';

/** The Go program's six, with its names, arguments and answers. */
export const reviewTools = [
  defineTool({
    name: 'dlg_problems',
    description: 'List the problems in this ledger, with their ids and statuses.',
    readOnly: true,
    args: {
      status: z.enum(GO_STATUSES).optional(),
      last: z.int().min(0).optional().describe('Only so many of the newest.'),
    },
    forLess: 'The oldest come first: give `status` or `last` for fewer.',
    async run(api, { status, last = 0 }) {
      const problems = await api.compat.problems.query();
      return problems.filter((problem) => !status || problem.status === status).slice(-last);
    },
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
    },
    mustBeCurrent: true,
    run: async (api, { problem_id: problemId, to }) =>
      (await api.compat.handoff.mutate({ problemId, to, peek: true })).text,
    onceRead: async (api, { problem_id: problemId, to, peek }) =>
      peek ? undefined : (await api.compat.handoff.mutate({ problemId, to })).text,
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
