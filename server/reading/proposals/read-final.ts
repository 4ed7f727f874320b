import { headline, type Fields } from './fields';
import { readAnswer } from './read-answer';
import type { FinalProposal, Reading } from './types';

export function readFinal(raw: string): Reading<FinalProposal> {
  return readAnswer(raw, {
    fields: ['title', 'description', 'rationale'],
    mainField: 'description',
    read: toFinal,
    tooLittle: 'The JSON has no "description", so there is no proposal to approve.',
  });
}

function toFinal(answer: Fields): FinalProposal | null {
  const description = answer.text('description');
  if (!description) return null;

  const title = answer.text('title');
  if (!title) answer.warn('The proposal has no title, so its first line is used.');

  return {
    title: title || headline(description),
    description,
    rationale: answer.text('rationale'),
  };
}
