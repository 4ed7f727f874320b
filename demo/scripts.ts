import proposeTask from '@/server/prompts/proposal/propose.md?raw';
import { labelled, quoted } from '@/server/prompts/text';
import { accentedSearch } from './stories/accented-search';
import { anyOtherProblem } from './stories/any-other-problem';
import { crashedWorker } from './stories/crashed-worker';
import { doubleCharge } from './stories/double-charge';
import { lastCopy } from './stories/last-copy';
import {
  PRAGMATIST,
  PRIMARY,
  SCEPTIC,
  type Dispute,
  type Ending,
  type Reviewer,
  type Story,
} from './story';

/** scripted-agent/README.md describes the fields. The first rule that matches is followed. */
interface Rule {
  when: string;
  unless?: string;
  progress?: string;
  writeFiles?: Record<string, string>;
  answer: string | object;
}

/** Words by which the prompts can be told apart. */
const ANALYSING = 'recommend one solution, and lay out';
const FINALISING = 'Write the final proposal: the one text';
const REPLIED_BEFORE = 'You have replied in an earlier round';
const REVIEWING_WORK = 'You are reviewing work that another engineer has built';

const STORIES: Story[] = [doubleCharge, lastCopy, accentedSearch, crashedWorker, anyOtherProblem];

const ONLY_A_SCRIPT =
  'This report comes from a script. It goes by the title of the decision, and reads nothing else in the brief.';

const NO_PROPOSAL = {
  title: 'A stand-in for a proposal',
  description: 'I am a script, and have a proposal only for the problem of the double charges.',
};

export const SCRIPTS: Record<'primary' | 'implementer' | Reviewer, Rule[]> = {
  primary: [
    ...proposalRules(PRIMARY),
    ...STORIES.flatMap(analysisRules),
    ...STORIES.flatMap(finalRules),
  ],
  implementer: [
    ...STORIES.flatMap(implementationRules),
    { when: '', answer: 'I am a script and have no code for this decision, so I changed nothing.' },
  ],
  [SCEPTIC]: reviewerRules(SCEPTIC),
  [PRAGMATIST]: reviewerRules(PRAGMATIST),
};

function mentionOf({ problem }: Story): string {
  return problem ? `## The problem\n\nTitle: ${quoted(problem.title)}` : '';
}

function analysisRules(story: Story): Rule[] {
  const later = story.laterAnalyses.map(({ after, analysis }) => ({
    when: after,
    unless: FINALISING,
    progress: 'Weighing the replies against the code.',
    answer: analysis,
  }));

  const first = {
    when: mentionOf(story),
    unless: FINALISING,
    progress: 'Reading the project.',
    answer: story.firstAnalysis,
  };
  return [...later.toReversed(), first];
}

function finalRules(story: Story): Rule[] {
  const endings = story.dispute ? endingsByCue(story.dispute) : [];

  return [...endings, { cue: mentionOf(story), ending: story.ending }].map(({ cue, ending }) => ({
    when: cue,
    unless: ANALYSING,
    progress: 'Writing the decision up.',
    answer: ending.final,
  }));
}

/** A ruling has the last word, so its cues come before those of a closed objection. */
function endingsByCue(dispute: Dispute): { cue: string; ending: Ending }[] {
  const { key, position, objections, withPrimary, withReviewer } = dispute;
  const label = `RULING on ${key}`;
  // A ruling with a note is given in full. One without only names its side.
  const withNote = (words: string): string => labelled(label, `${words}\n\nnote`).slice(0, 70);

  return [
    { cue: `${label}: keep it`, ending: withPrimary },
    { cue: withNote(position), ending: withPrimary },
    { cue: `${label}: do as`, ending: withReviewer },
    ...objections.map((words) => ({ cue: withNote(words), ending: withReviewer })),
    { cue: `ACCEPTED this objection (${key},`, ending: withReviewer },
    { cue: `REJECTED this objection (${key},`, ending: withPrimary },
  ];
}

function proposalRules(author: typeof PRIMARY | Reviewer): Rule[] {
  return STORIES.map((story) => ({
    when: `${proposeTask.trim()}\n\n${mentionOf(story)}`,
    progress: 'Reading the project.',
    answer: story.proposals?.[author] ?? NO_PROPOSAL,
  }));
}

function implementationRules({ solutionTitle, dispute, ending }: Story): Rule[] {
  const endings = dispute ? [dispute.withPrimary, dispute.withReviewer, ending] : [ending];
  const titled = [
    ...endings.map((each) => ({ title: each.final.title, ...each })),
    { title: solutionTitle, ...(dispute?.withPrimary ?? ending) },
  ];

  return titled.map(({ title, files, report }) => ({
    when: `## The approved decision\n\nTitle: ${quoted(title)}`,
    writeFiles: files,
    answer: `${report}\n\n${ONLY_A_SCRIPT}`,
  }));
}

function reviewerRules(reviewer: Reviewer): Rule[] {
  const replies = STORIES.flatMap((story) => [
    { when: mentionOf(story), unless: REPLIED_BEFORE, answer: story.replies[reviewer].first },
    { when: mentionOf(story), answer: story.replies[reviewer].later },
  ]);

  const onWork = 'SUMMARY: I am a script, so I have not read this diff. A real reviewer would.';
  return [{ when: REVIEWING_WORK, answer: onWork }, ...proposalRules(reviewer), ...replies];
}
