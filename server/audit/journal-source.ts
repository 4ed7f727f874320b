import path from 'node:path';
import { journalLines, readJournalLine, type JournalEntry } from '@/server/config/journal';
import type { Project } from '@/server/config/project';
import { auditRow, isWithoutThePerson, type AuditRow } from './row';
import type { AuditSource, PlacedRow } from './source';

/** Changes of this project's settings, approved commands and keys. */
export const projectJournal = journalSource('settings', ({ trustFolder }) => trustFolder, '');

/** Changes of the global settings, which every project's trail shows. */
export const globalJournal = journalSource(
  'globalSettings',
  ({ globalConfigFile }) => path.dirname(globalConfigFile),
  ' (all projects)',
);

/** A row's position is the number of its line. */
function journalSource(
  name: string,
  folderOf: (project: Project) => string,
  suffix: string,
): AuditSource {
  return {
    name,
    head: async ({ project }) => (await journalLines(folderOf(project))).length,

    async read({ project }, { scope, withoutMe, after, before, order, limit }) {
      if (scope) return [];

      const lines = (await journalLines(folderOf(project)))
        .map((text, index) => ({ text, position: index + 1 }))
        .filter(({ position }) => position > after && position < before);
      if (order === 'desc') lines.reverse();

      const rows: PlacedRow[] = [];
      for (const { text, position } of lines) {
        if (rows.length === limit) break;

        const entry = readJournalLine(text);
        const row = entry && rowOf(entry, suffix);
        if (row && (!withoutMe || isWithoutThePerson(row))) rows.push({ position, row });
      }
      return rows;
    },
  };
}

function rowOf(entry: JournalEntry, suffix: string): AuditRow {
  const actors: Partial<Record<string, string>> = { person: 'user', dlg: 'dlg' };

  return auditRow({
    ...entry,
    subject: entry.subject + suffix,
    outcome: entry.action === 'policy:grant' ? 'allow' : 'done',
    actor: actors[entry.authority ?? ''] ?? null,
  });
}
