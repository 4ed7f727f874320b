import { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';
import { LedgerError } from '@/server/errors';

/** One `tool_decision`, as Claude Code sent it. */
export interface Report {
  at: string;
  session: string;
  sequence: string;
  tool: string;
  accepted: boolean;
  source: string | undefined;
  mode: string | undefined;
  inTerminal: boolean;
  /** Used to match rules, and never stored. */
  command: string | undefined;
}

const LONGEST_NAME = 200;

const attribute = z.object({
  key: z.string(),
  value: z
    .object({ stringValue: z.string(), intValue: z.union([z.string(), z.number()]) })
    .partial()
    .default({}),
});

const logRecord = z.object({ attributes: z.array(attribute).default([]) });
const scopeLogs = z.object({ logRecords: z.array(logRecord).default([]) });
const resourceLogs = z.object({ scopeLogs: z.array(scopeLogs).default([]) });
const request = z.object({ resourceLogs: z.array(resourceLogs).default([]) });
const parameters = z.object({ full_command: z.string() });

type Attributes = Map<string, string | undefined>;

/** The decisions in an OTLP/JSON request. Everything else in it is dropped here. */
export function readReports(body: unknown): Report[] {
  const records = recordsIn(body);
  const terminalSessions = new Set(records.filter(showsTerminal).map(sessionOf));

  return records.flatMap((attributes) => {
    const at = z.iso.datetime().safeParse(attributes.get('event.timestamp')).data;
    const decision = attributes.get('decision');
    const tool = nameIn(attributes, 'tool_name');
    if (attributes.get('event.name') !== 'tool_decision' || !at || !tool) return [];
    if (decision !== 'accept' && decision !== 'reject') return [];

    return {
      at: new Date(at).toISOString(),
      session: sessionOf(attributes),
      sequence: `${attributes.get('event.sequence')} ${attributes.get('tool_use_id')}`,
      tool,
      accepted: decision === 'accept',
      source: nameIn(attributes, 'source'),
      mode: nameIn(attributes, 'permission_mode'),
      inTerminal: terminalSessions.has(sessionOf(attributes)),
      command: parseJsonOrNull(parameters, attributes.get('tool_parameters') ?? null)?.full_command,
    };
  });
}

function recordsIn(body: unknown): Attributes[] {
  const { data, error } = request.safeParse(body);
  if (error) {
    throw new LedgerError(
      'invalid_input',
      'The request does not hold OTLP logs as JSON.',
      'Set OTEL_EXPORTER_OTLP_LOGS_PROTOCOL to http/json.',
    );
  }

  return data.resourceLogs
    .flatMap((resource) => resource.scopeLogs)
    .flatMap((scope) => scope.logRecords)
    .map(({ attributes }) => {
      return new Map(
        attributes.map(({ key, value }) => [key, value.stringValue ?? value.intValue?.toString()]),
      );
    });
}

/** A session that names no entry point still shows, in its model requests, that it is a REPL. */
function showsTerminal(attributes: Attributes): boolean {
  const entryPoint = attributes.get('app.entrypoint');
  if (entryPoint !== undefined) return entryPoint === 'cli';
  return attributes.get('query_source') === 'repl_main_thread';
}

function sessionOf(attributes: Attributes): string {
  return nameIn(attributes, 'session.id') ?? '';
}

function nameIn(attributes: Attributes, key: string): string | undefined {
  return attributes.get(key)?.slice(0, LONGEST_NAME).toWellFormed() || undefined;
}
