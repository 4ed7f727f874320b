import { paragraphs } from '../text';

/** It asks for changes and for advice on objections only where there can be any. */
export function analysisFormat(has: { earlierRound: boolean; objections: boolean }): string {
  const fields = {
    summary: '<the problem as you understand it, and what you found>',
    ...(has.earlierRound && { changes: ['<what you changed since the last round, and why>'] }),
    questions: [{ question: '<for the developer>', assumption: '<what you assumed meanwhile>' }],
    subproblems: [{ title: '<a separate decision>', context: '<why it stands alone>' }],
    solution: {
      title: '<your recommendation, in a line>',
      description: '<what to do and why, in enough detail to build it>',
      evidence: [{ quote: '<exact text from a file>', source: '<path:line>' }],
    },
    alternatives: [{ title: '<another option>', description: '<why it loses>', evidence: [] }],
    open_points: ['<what you could not establish>'],
    points: [
      {
        key: '<K1, K2, …>',
        topic: '<a few words>',
        primary: '<your position, in a sentence or two>',
        status: '<open, agreed, disputed or decided>',
        evidence: [],
      },
    ],
    ...(has.objections && {
      objections: [
        {
          point: '<its key>',
          reviewer: '<as named above>',
          recommendation: '<accept or reject>',
          reason: '<your answer to the objection>',
        },
      ],
    }),
  };

  return paragraphs(
    'End your answer with exactly one fenced `json` block of this shape, with each `<…>` filled in. Use an\nempty list where you have nothing to say. Longer texts may use Markdown.',
    `\`\`\`json\n${JSON.stringify(fields, null, 2)}\n\`\`\``,
  );
}
