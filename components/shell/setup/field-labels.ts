import type { RouterInputs } from '@/components/api/trpc';
import { LIMITS, type Limit } from './agents/limits';

type Key = keyof RouterInputs['settings']['updatePreferences']['values'];

const OTHER_FIELDS: Record<Exclude<Key, Limit['key']>, string> = {
  primaryName: 'Name',
  primaryChat: 'Name',
  defaultAnalyseModel: 'Model for analysis',
  defaultImplementModel: 'Model for implementation',
  secondaryNames: 'Name',
  secondaryWithCode: 'Name',
  reviewerLabels: 'Label',
  reviewerFocus: 'Focus',
  reviewModels: 'Model',
  anonymousReviewers: 'Keep reviewers anonymous',
  planHookWaits: 'Have an agent’s plan wait for me here',
};

const FIELDS = [
  ...Object.entries(OTHER_FIELDS),
  ...Object.values(LIMITS).map(({ key, label }) => [key, label] as const),
];

/** A key, with the entry of a list or a map if it names one. */
const NAMED_KEY = /\b([a-z]+(?:_[a-z]+)+)(?:\.[\w$]+|\[(?:\d+|"(?:[^"\\]|\\.)*")\])?:/g;

/** The server names a setting as its file does. Here it goes by the label of its field. */
export function withLabels(message: string): string {
  return message.replaceAll(NAMED_KEY, (named, stored: string) => {
    const label = FIELDS.find(([key]) => key.toLowerCase() === stored.replaceAll('_', ''))?.[1];
    return label ? `“${label}”:` : named;
  });
}
