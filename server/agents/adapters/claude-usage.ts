import type { Transcript } from '../transcript';
import { sum } from './adapter';
import type { EventOf, Message } from './claude-events';

type Request = NonNullable<Message['usage']> & { model: string };

/**
 * Claude Code gives its totals only at the end, and not at all when it is stopped. Until then the
 * requests are added up here. Its input counts leave out the cache, which ours include.
 */
export class ClaudeUsage {
  private readonly requests = new Map<string, Request>();
  private turns: number | null = null;

  constructor(private readonly transcript: Transcript) {}

  /** A message repeats its usage with each block, and its output count is only provisional. */
  startRequest({ id, model, usage }: Message): void {
    if (!usage || model === '<synthetic>' || this.requests.has(id)) return;
    this.requests.set(id, { ...usage, model, output_tokens: null });
    this.reportRequests();
  }

  finishRequest(id: string, outputTokens: number | null): void {
    const request = this.requests.get(id);
    if (!request) return;
    request.output_tokens = outputTokens;
    this.reportRequests();
  }

  /** `modelUsage` and the cost are running totals that, unlike `usage`, include sub-agents. */
  reportResult(result: EventOf<'result'>): void {
    this.turns = sum([this.turns, result.num_turns]);
    const models = Object.values(result.modelUsage);
    if (models.length === 0) return;

    const cacheReadTokens = sum(models.map((model) => model.cacheReadInputTokens));
    const cacheWriteTokens = sum(models.map((model) => model.cacheCreationInputTokens));
    const uncached = sum(models.map((model) => model.inputTokens));
    // Claude Code makes up a price for a model that it does not know.
    const isPriced = models.every((model) => model.costBasis !== 'unknown');

    this.transcript.reportUsage({
      inputTokens: sum([uncached, cacheReadTokens, cacheWriteTokens]),
      cacheReadTokens,
      cacheWriteTokens,
      outputTokens: sum(models.map((model) => model.outputTokens)),
      reasoningTokens: sum(models.map((model) => model.thinkingTokens)),
      costUsd: isPriced ? result.total_cost_usd : null,
      turns: this.turns,
      toolCalls: this.transcript.toolCalls,
      models: Object.keys(result.modelUsage),
    });
  }

  private reportRequests(): void {
    const requests = [...this.requests.values()];
    const cacheReadTokens = sum(requests.map((request) => request.cache_read_input_tokens));
    const cacheWriteTokens = sum(requests.map((request) => request.cache_creation_input_tokens));
    const uncached = sum(requests.map((request) => request.input_tokens));

    this.transcript.reportUsage({
      inputTokens: sum([uncached, cacheReadTokens, cacheWriteTokens]),
      cacheReadTokens,
      cacheWriteTokens,
      outputTokens: sum(requests.map((request) => request.output_tokens)),
      toolCalls: this.transcript.toolCalls,
      models: [...new Set(requests.map((request) => request.model))],
      partial: true,
    });
  }
}
