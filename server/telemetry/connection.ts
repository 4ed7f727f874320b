import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { writeJournal } from '@/server/config/journal';
import { readJsonOrNull } from '@/server/config/json-file';
import type { Project } from '@/server/config/project';
import type { Caller } from '@/server/problems/caller';
import { sha256 } from '@/server/store/hashes';

export const REPORTS_PATH = '/v1/logs';

const connection = z.object({ tokenHash: z.string(), port: z.int(), since: z.iso.datetime() });

export type Connection = z.infer<typeof connection>;

/** Writes the file for `claude --settings`. Its token replaces any earlier one. */
export async function connectClaude(
  { project, origin }: Caller,
  port: number,
): Promise<{ settingsFile: string }> {
  const token = `dlgreport_${randomBytes(24).toString('hex')}`;
  const since = new Date().toISOString();

  await mkdir(project.trustFolder, { recursive: true, mode: 0o700 });
  await save(settingsFileOf(project), { env: environmentFor(port, token) });
  await save(connectionFileOf(project), { tokenHash: sha256(token), port, since });
  await writeJournal(project.trustFolder, origin, [
    { action: 'agent:connect', subject: 'Claude Code', reason: 'Gave it a token to report with' },
  ]);
  return { settingsFile: settingsFileOf(project) };
}

export async function disconnectClaude({
  project,
  origin,
}: Caller): Promise<{ wasConnected: boolean }> {
  const wasConnected = existsSync(connectionFileOf(project));

  await rm(connectionFileOf(project), { force: true });
  await rm(settingsFileOf(project), { force: true });
  if (wasConnected) {
    await writeJournal(project.trustFolder, origin, [
      { action: 'agent:disconnect', subject: 'Claude Code', reason: 'Ended its reporting token' },
    ]);
  }
  return { wasConnected };
}

/** A file that is missing or damaged grants nothing. */
export function readConnection(project: Project): Connection | null {
  return readJsonOrNull(connectionFileOf(project), connection);
}

export function isReportingToken(project: Project, token: string): boolean {
  return readConnection(project)?.tokenHash === sha256(token);
}

function environmentFor(port: number, token: string): Record<string, string> {
  return {
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_LOGS_COMPRESSION: 'none',
    OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `http://127.0.0.1:${port}${REPORTS_PATH}`,
    OTEL_EXPORTER_OTLP_LOGS_HEADERS: `Authorization=Bearer ${token}`,
    // Tells the terminal, where a person answered, from sessions that only say so.
    OTEL_METRICS_INCLUDE_ENTRYPOINT: 'true',
    // Without its command, a call cannot be matched to a rule.
    OTEL_LOG_TOOL_DETAILS: '1',
    OTEL_LOG_USER_PROMPTS: '0',
  };
}

function save(file: string, content: object): Promise<void> {
  return writeFileAtomic(file, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 });
}

function settingsFileOf(project: Project): string {
  return path.join(project.trustFolder, 'claude-settings.json');
}

function connectionFileOf(project: Project): string {
  return path.join(project.trustFolder, 'claude-connection.json');
}
