import type { RunView } from '@/server/jobs/run-views';

/** What the Go program records of a run, without its command. Undefined keys are left out of JSON. */
export function goRun(run: RunView): Record<string, unknown> {
  const { agent, tool, model, stage, usage, failure, sharedBy, durationMs } = run;
  return {
    agent,
    tool,
    model: model ?? 'default',
    op: stage === 'compare' ? 'review' : stage,
    failed: failure ? true : undefined,
    shared: stage === 'implement' ? sharedBy : undefined,
    usage: usage ? goUsage(usage, durationMs) : undefined,
  };
}

function goUsage(usage: NonNullable<RunView['usage']>, durationMs: number | null): object {
  const reported = {
    cost_usd: usage.costUsd,
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    reasoning_output_tokens: usage.reasoningTokens,
    tool_calls: usage.toolCalls,
    tokens_reported: (usage.inputTokens ?? usage.outputTokens) === null ? null : true,
    partial: usage.partial || null,
    duration_ms: durationMs && Math.round(durationMs),
    turns: usage.turns,
    models: usage.models.length > 0 ? usage.models.toSorted() : null,
    session_id: usage.sessionId ?? null,
  };
  return Object.fromEntries(Object.entries(reported).filter(([, value]) => value !== null));
}
