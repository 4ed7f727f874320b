import { headline } from './fields';
import { readAnswer } from './read-answer';
import { readEvidence } from './read-points';
import type { Option } from './types';

/** A proposal is only read by people and models, so one without usable JSON is its whole text. */
export function readProposal(raw: string): Option {
  const reading = readAnswer(raw, {
    fields: ['title', 'description', 'evidence'],
    mainField: 'description',
    read: (answer) => {
      const description = answer.text('description');
      const title = answer.text('title') || headline(description);
      return description ? { title, description, evidence: readEvidence(answer) } : null;
    },
    tooLittle: 'The JSON has no "description".',
  });
  if (reading.ok) return reading.value;

  const description = raw.replace(/\r\n?/g, '\n').trim();
  return { title: headline(description) || 'A proposal', description, evidence: [] };
}
