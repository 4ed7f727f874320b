import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import type { Scope } from './preferences';

export type ModelList = RouterOutputs['settings']['models'];

/** The key that selects the tool's own model, even where a default is saved. */
export const TOOLS_OWN_MODEL = 'none';

export interface ModelOwner {
  /** The primary's stage; left out, analysis. */
  stage?: 'analyse' | 'implement';
  /** A reviewer's name, instead of the primary. */
  reviewer?: string;
  scope?: Scope;
}

/** Listing may start the tool, so it is never part of a refresh. */
export function useModels(owner: ModelOwner, enabled = true): UseQueryResult<ModelList, unknown> {
  const trpc = useTRPC();
  return useQuery(trpc.settings.models.queryOptions(owner, { enabled, meta: { live: false } }));
}

export function modelLabel({ label, contextLabel }: ModelList['models'][number]): string {
  return contextLabel && !label.includes(contextLabel) ? `${label} · ${contextLabel}` : label;
}

/** The key itself, until the list is in or if it lacks the model. */
export function labelOfKey(list: ModelList | undefined, key: string): string {
  if (key === TOOLS_OWN_MODEL) return "the tool's own choice";
  const model = list?.models.find((each) => each.key === key);
  return model ? modelLabel(model) : key;
}
