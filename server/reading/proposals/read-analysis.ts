import { headline, type Fields } from './fields';
import { readAnswer } from './read-answer';
import { readAdvice, readEvidence, readPassageReadings, readPoints } from './read-points';
import type { Analysis, Option, Reading } from './types';

/** Keeps whatever is valid in the primary's answer, and names the rest in the warnings. */
export function readAnalysis(raw: string): Reading<Analysis> {
  return readAnswer(raw, {
    fields: ['summary', 'solution', 'points', 'alternatives', 'questions', 'changes'],
    mainField: 'summary',
    read: toAnalysis,
    tooLittle: 'The JSON needs a "solution", or a "summary" with "points" or "questions".',
  });
}

function toAnalysis(answer: Fields): Analysis | null {
  const summary = answer.text('summary');
  const proposed = answer.object('solution', 'description');
  const solution = proposed && toOption(proposed);
  const points = readPoints(answer);
  const questions = answer.objects('questions', 'question', toQuestion);
  const alternatives = answer.objects('alternatives', 'title', toOption);

  const hasSubstance = points.length + questions.length + alternatives.length > 0;
  if (!solution && !(summary && hasSubstance)) return null;
  if (!solution) answer.warn('The analysis has no solution, so its summary stands in for one.');
  if (!summary) answer.warn("The analysis has no summary, so the solution's title is used.");

  return {
    summary: summary || (solution?.title ?? ''),
    changes: answer.texts('changes'),
    questions,
    subproblems: answer.objects('subproblems', 'title', toSubproblem),
    solution: solution ?? { title: headline(summary), description: summary, evidence: [] },
    alternatives,
    openPoints: answer.texts('open_points'),
    points,
    advice: readAdvice(answer),
    ...(answer.has('unclear') && { readings: readPassageReadings(answer) }),
  };
}

function toOption(option: Fields): Option | null {
  const title = option.text('title');
  const description = option.text('description');
  if (!title && !description) {
    option.warn(`Left out ${option.path}: it has no title or description.`);
    return null;
  }

  if (!title) option.warn(`${option.path} has no title, so its first line is used.`);
  return { title: title || headline(description), description, evidence: readEvidence(option) };
}

function toQuestion(item: Fields): Analysis['questions'][number] | null {
  const question = item.required('question');
  return question ? { question, assumption: item.text('assumption') } : null;
}

function toSubproblem(item: Fields): Analysis['subproblems'][number] | null {
  const title = item.required('title');
  return title ? { title, context: item.text('context') } : null;
}
