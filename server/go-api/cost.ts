import { usageOfProblem } from '@/server/jobs/usage-summary';
import type { UsageTotal } from '@/server/jobs/usage';
import type { Rows } from '@/server/store/rows';

/** An amount that no run reported is 0 here. `priced` and `token_runs` tell that from a real 0. */
export interface GoCostLine {
  name?: string;
  runs: number;
  priced: number;
  failed?: number;
  cost_usd: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  reasoning_output_tokens: number;
  tool_calls: number;
  turns: number;
  partial_runs?: number;
  token_runs: number;
  duration_ms: number;
}

export interface GoCost {
  total: GoCostLine;
  by_agent: GoCostLine[];
  by_model: GoCostLine[];
}

/** Null until an agent has run on the problem. */
export async function goCost(db: Rows, problem: { uid: string }): Promise<GoCost | null> {
  const { total, byAgent, byModel } = await usageOfProblem(db, problem.uid);
  if (total.runs === 0) return null;

  return {
    total: goCostLine(total),
    by_agent: byAgent.map(goCostLine),
    by_model: byModel.map(goCostLine),
  };
}

export function goCostLine(usage: UsageTotal & { name?: string }): GoCostLine {
  return {
    name: usage.name,
    runs: usage.runs,
    priced: usage.runsWithCost,
    failed: usage.failedRuns || undefined,
    cost_usd: usage.costUsd ?? 0,
    input_tokens: usage.inputTokens ?? 0,
    output_tokens: usage.outputTokens ?? 0,
    cache_read_tokens: usage.cacheReadTokens ?? 0,
    cache_write_tokens: usage.cacheWriteTokens ?? 0,
    reasoning_output_tokens: usage.reasoningTokens ?? 0,
    tool_calls: usage.toolCalls ?? 0,
    turns: usage.turns ?? 0,
    partial_runs: usage.partialRuns || undefined,
    token_runs: usage.runsWithTokens,
    duration_ms: usage.durationMs ?? 0,
  };
}
