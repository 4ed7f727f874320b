import { PRAGMATIST, SCEPTIC, type Story } from '../story';

const OBJECTION = 'A switch doubles the paths to test, and is seldom removed. Ship it without one.';

const solution = {
  title: 'Make the smallest change that can be undone',
  description: 'This is stock advice. A real primary would read the project and quote it here.',
};

const firstAnalysis = {
  summary:
    'I am a script and cannot read your problem, so this analysis is a stand-in with which you can try each step. For a real one, start Decision Ledger in your own project.',
  solution,
  alternatives: [{ title: 'Leave it as it is', description: 'It costs nothing today.' }],
  points: [
    {
      key: 'K1',
      topic: 'Start with a test',
      primary: 'Write a failing test before changing anything.',
      status: 'open',
    },
    {
      key: 'K2',
      topic: 'Release behind a switch',
      primary: 'Put the change behind a switch, so that it can be turned off.',
      status: 'open',
    },
  ],
};

const advice = {
  point: 'K2',
  reviewer: SCEPTIC,
  recommendation: 'reject',
  reason: 'Turning a switch off is quicker than releasing a revert.',
};

const sceptic = `SUMMARY: A scripted reply, which is the same for any problem of your own.
[K1] AGREE: Without one, nobody can tell that it is fixed.
[K2] DISAGREE: ${OBJECTION}`;

const pragmatist = `SUMMARY: A scripted reply, which is the same for any problem of your own.
[K1] AGREE: It is the quickest way to reproduce the fault.
[K2] AGREE: It makes the release dull, as it should be.`;

/** For a problem that the person writes. It says what it is, and lets every step be tried. */
export const anyOtherProblem = {
  problem: null,
  solutionTitle: solution.title,
  firstAnalysis,
  laterAnalyses: [{ after: OBJECTION, analysis: { ...firstAnalysis, objections: [advice] } }],
  replies: {
    [SCEPTIC]: { first: sceptic, later: sceptic },
    [PRAGMATIST]: { first: pragmatist, later: pragmatist },
  },
  ending: {
    final: {
      title: 'Write a failing test, then make the smallest change',
      description:
        'A script wrote this stand-in without reading your problem. Your rulings are in the brief all the same, word for word, and they outrank it.',
      rationale: 'It lets you try approving and sending.',
    },
    files: {
      'docs/demo-note.md':
        '# A scripted change\n\nA real agent would have changed the code. This file gives you a diff to read and revert.\n',
    },
    report: 'I cannot build your decision, so I wrote `docs/demo-note.md` in its place.',
  },
} satisfies Story;
