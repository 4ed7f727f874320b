import { parseJsonOrNull } from '@/server/config/json-file';
import * as events from '@/server/jobs/events';
import { streamOf } from '@/server/store/event';
import { runFacts, type RunFacts } from '../bodies';
import type { GoRow } from '../tables';
import type { ProblemWriter } from './writer';

/** The run that produced a contribution, if the source recorded its usage. */
export type RunOf = (contribution: GoRow<'contributions'>) => string | null;

const FAILED = { cause: 'The run failed in the Go program.', fix: 'Start it again if needed.' };

/** Each `usage` event becomes a finished job with one run, so that costs add up as they did. */
export async function writeUsage(writer: ProblemWriter): Promise<RunOf> {
  const runs = new Map<string, string>();

  for (const event of writer.source.events.filter(({ action }) => action === 'usage')) {
    const facts = parseJsonOrNull(runFacts, event.detail);
    if (!facts) {
      writer.warnings.push(`The usage in row ${event.id} of events could not be read.`);
      continue;
    }
    const uid = writer.uidOf('run', event.id);
    await writeJob(writer, event, uid, facts);
    if (facts.usage) runs.set(JSON.stringify(facts.usage), uid);
  }

  // A contribution names no run, but repeats its usage.
  return ({ meta }) => runs.get(JSON.stringify(parseJsonOrNull(runFacts, meta)?.usage)) ?? null;
}

async function writeJob(
  writer: ProblemWriter,
  { id, ts, actor }: GoRow<'events'>,
  uid: string,
  facts: RunFacts,
): Promise<void> {
  const { op, tool, model, failed } = facts;
  const stream = streamOf('job', writer.uidOf('job', id));
  const when = { created_at: ts };
  const agent = actor.slice(0, 100);
  const reviewer = op === 'review' ? agent : null;

  await writer.append(events.jobQueued, when, {
    stream,
    data: { kind: op, problems: [writer.source.uid], reviewer },
  });
  await writer.append(events.runStarted, when, {
    stream,
    data: { uid, stage: op, agent, tool, model, round: roundOf(writer, op, ts) },
  });
  await writer.append(events.runEnded, when, {
    stream,
    data: { uid, failure: failed ? 'failed' : null, exitCode: null, ...shareOf(facts) },
    texts: {
      cause: '',
      fix: '',
      ...(failed && FAILED),
      answer: '',
      denials: '[]',
      changedFiles: '[]',
    },
  });

  await (failed
    ? writer.append(events.jobStopped, when, {
        stream,
        data: { code: 'agent_failed' },
        texts: FAILED,
      })
    : writer.append(events.jobSucceeded, when, { stream, data: {}, texts: { outcome: '' } }));
}

function roundOf({ source }: ProblemWriter, op: RunFacts['op'], ts: string): number | null {
  if (op === 'implement') return null;

  const earlier = source.contributions.filter(
    ({ kind, created_at }) => kind === 'analysis' && Date.parse(created_at) < Date.parse(ts),
  );
  return op === 'analyse' ? earlier.length + 1 : earlier.length || null;
}

type RunEnding = ReturnType<typeof events.runEnded.data.parse>;

/** A run for several problems is recorded whole with each of them, and each bears a share. */
function shareOf({ usage, shared }: RunFacts): Pick<RunEnding, 'usage' | 'durationMs'> {
  if (!usage) return { usage: null, durationMs: null };

  const share = (amount?: number | null): number | null =>
    typeof amount === 'number' ? Math.floor(amount / shared) : null;

  return {
    durationMs: share(usage.duration_ms),
    usage: {
      inputTokens: share(usage.input_tokens),
      cacheReadTokens: share(usage.cache_read_tokens),
      cacheWriteTokens: share(usage.cache_write_tokens),
      outputTokens: share(usage.output_tokens),
      reasoningTokens: share(usage.reasoning_output_tokens),
      costUsd: typeof usage.cost_usd === 'number' ? usage.cost_usd / shared : null,
      turns: share(usage.turns),
      toolCalls: share(usage.tool_calls),
      models: usage.models,
      partial: usage.partial,
    },
  };
}
