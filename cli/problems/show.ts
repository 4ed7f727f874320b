import { isProposal } from '@/machines/problem/authors';
import { shownState } from '@/machines/problem/shown-state';
import { jsonOption, lastProblemArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { describeConflict } from '../decisions/conflicts';
import { DlgCommand } from '../dlg-command';
import { printAbsence } from '../memory/absence';
import { describeMemory } from '../memory/describe';
import { print, printHeading, printJson, printSection } from '../output';
import type { Session } from '../session';
import { describeSending } from '../work/describe';
import {
  describeAlternative,
  describePoint,
  describeProposals,
  describeState,
  describeUnclear,
  hanging,
  withQuotes,
  type Problem,
} from './describe';
import { describeNextStep } from './next-step';

const PASSED = {
  lapsed: 'lapsed: the work went on with the assumption, on the timer’s authority',
  overtaken: 'nobody answered it before the final proposal',
};

export function showCommand(context: CliContext): DlgCommand {
  return new DlgCommand('show', context)
    .description('print a problem in full: analysis, questions, board, alternatives and decision')
    .addArgument(lastProblemArgument())
    .addOption(jsonOption())
    .examples('dlg show 3 | less', 'dlg show 3 --json')
    .connected(show);
}

async function show(
  { api, project }: Session,
  named: number | undefined,
  { json }: JsonOption,
): Promise<void> {
  const problemId = named ?? (await api.compat.status.query({})).id;
  const problem = await api.problems.get.query({ problemId });
  const work = await api.sending.list.query({ problemId });
  const conflicts = problem.contested ? await api.conflicts.list.query({ problemId }) : [];
  if (json)
    return printJson({ ...problem, board: await withHistories(api, problem), work, conflicts });

  printHeading(`#${problem.id} ${problem.title}`);
  print(`State: ${describeState(shownState(problem))}`);
  describeMemory(problem).forEach(print);
  await printAbsence(api, problemId);

  printSection(
    'Conflicts',
    conflicts.map((each) => describeConflict(project, each)),
  );
  for (const section of Object.entries(sectionsOf(problem))) printSection(...section);
  printSection(
    'Work',
    work.flatMap((sending) => [
      ...describeSending(sending),
      ...sending.warnings.map(({ message }) => `  ${message}`),
    ]),
  );
  print(`\n${describeNextStep(project, problem.id, problem.nextStep)}`);
}

async function withHistories(api: Session['api'], { id, board }: Problem): Promise<object[]> {
  const histories = await api.board.histories.query({ problemId: id });
  return board.map((point) => ({ ...point, ...histories.find(({ key }) => key === point.key) }));
}

function sectionsOf(problem: Problem): Record<string, string[]> {
  const isUnderAlternative = ({ alternativeId }: Problem['evidence'][number]): boolean =>
    problem.alternatives.some(({ id }) => id === alternativeId);

  return {
    'Part of': problem.ancestors.map(({ id, title }) => `#${id} ${title}`),
    Context: problem.context ? [problem.context] : [],
    Notes: problem.notes.map(({ author, body }) => hanging(`${author}: ${body}`)),
    Evidence: problem.evidence
      .filter((each) => !isUnderAlternative(each))
      .map(({ source, quote, check }) => hanging(`${source} (${check.detail}): ${quote}`)),
    ...(problem.analysis && analysisSections(problem.analysis, problem)),
    Board: problem.board.flatMap(describePoint),
    'Unclear passages': problem.unclear.map((passage) => hanging(describeUnclear(passage))),
    Proposals: describeProposals(problem),
    Alternatives: problem.alternatives
      .filter((each) => !isProposal(each))
      .map((each) => describeAlternative(problem, each)),
    Decision: decisionOf(problem),
    Subproblems: problem.children.map(
      (child) => `#${child.id} ${child.title} (${describeState(shownState(child))})`,
    ),
    Jobs: problem.activeJobs.map(({ id, kind, state }) => `${id} ${kind}, ${state}`),
  };
}

function analysisSections(
  analysis: NonNullable<Problem['analysis']>,
  { countdown }: Problem,
): Record<string, string[]> {
  const { round, author, summary, solution, alternatives, questions, openPoints } = analysis;

  return {
    [`Analysis, round ${round}, by ${author}`]: [
      summary,
      ...analysis.changes.map((change) => hanging(`changed: ${change}`)),
      hanging(
        withQuotes(`recommended: ${solution.title}\n${solution.description}`, solution.evidence),
      ),
      ...alternatives.map(({ title, description, evidence }, index) =>
        hanging(withQuotes(`option ${index + 1}: ${title}\n${description}`, evidence)),
      ),
      ...openPoints.map((point) => hanging(`open: ${point}`)),
    ],
    Questions: questions.map(
      ({ id, question, assumption, answer, earlierAnswer, passed }, index) => {
        const reply = answer ? `answer: ${answer.text}` : assumption && `assumption: ${assumption}`;
        const due = countdown?.questionIds.includes(id) && `lapses at ${countdown.lapsesAt}`;
        const earlier =
          earlierAnswer && `under another assumption, you answered: ${earlierAnswer.text}`;
        const lines = [`${index + 1}. ${question}`, reply, earlier, passed ? PASSED[passed] : due];
        return hanging(lines.filter(Boolean).join('\n'));
      },
    ),
  };
}

function decisionOf(problem: Problem): string[] {
  const { selection, approval, changesSinceApproval: changes } = problem;
  if (!selection || problem.state === 'conflicted') return [];
  if (problem.contested && problem.tags.includes('decided'))
    return ['It waits for the conflict to be settled.'];
  const choice = selection.alternativeId
    ? `Selected alternative ${selection.alternativeId}`
    : 'Deferred';

  return [
    hanging(`${choice}: ${selection.rationale}`),
    approval && `Last approved ${approval.createdAt}`,
    problem.approvedElsewhere && 'That approval came by sync or import.',
    approval?.sentAt && `Sent ${approval.sentAt}`,
    ...[changes?.toBasis ?? [], changes?.newer ?? []].flat().map((each) => `Since then: ${each}`),
  ].filter((line) => typeof line === 'string');
}
