import { existsSync } from 'node:fs';
import type { Project } from '@/server/config/project';
import { reading } from '@/server/store/tips';
import { spareFileOf } from './catalogue';

/** How many texts a backup still has that were redacted here. One saved elsewhere was out of reach. */
export function redactedTextsIn(project: Project, backup: string): number {
  for (const present of [project.ledgerFile, spareFileOf(project)].filter(existsSync)) {
    try {
      return reading(backup, (db) => {
        db.attach(present, 'present');
        const sql = `
          SELECT count(*) FROM present.Text AS gone CROSS JOIN main.Text AS held USING (eventId, name)
          WHERE gone.redactedBy IS NOT NULL AND held.salt != ''`;
        return Number(db.prepare(sql).pluck().get());
      });
    } catch {
      // Its damage may be why a backup is being restored.
    }
  }
  return 0;
}
