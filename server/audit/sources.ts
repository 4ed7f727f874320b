import { telemetrySource } from './telemetry-source';
import { globalJournal, projectJournal } from './journal-source';
import { logSource } from './log-source';
import { refusalSource } from './refusals';
import type { AuditSource } from './source';

/** Everything that the audit trail is merged from. */
export const SOURCES: AuditSource[] = [
  logSource,
  refusalSource,
  projectJournal,
  globalJournal,
  telemetrySource,
];
