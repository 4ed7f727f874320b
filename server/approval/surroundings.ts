import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import type { Dossier } from '@/server/debate/dossier';
import type { Caller } from '@/server/problems/caller';
import { checkQuotes } from '@/server/problems/quotes/check-quotes';
import type { Quote } from '@/server/problems/quotes/types';
import type { Preparation } from '@/server/store/prepared';
import type { Rows } from '@/server/store/rows';
import type { Surroundings } from './brief';

export function checkingQuotes(
  { project }: Caller,
  basis: (rows: Rows) => Promise<Quote[]>,
): Preparation<Surroundings, Quote[]> {
  return { basis, prepare: (quotes) => surroundingsOf(project, quotes) };
}

export async function surroundingsOf(project: Project, quotes: Quote[]): Promise<Surroundings> {
  const { workdir, checks } = readSettings(project);
  return { checks, quotes: await checkQuotes(workdir, quotes) };
}

export function quotesBehind({ latest, evidence, selected }: Dossier): Quote[] {
  const all = [
    ...(latest
      ? [latest.body.solution, ...latest.body.points].flatMap((owner) => owner.evidence)
      : []),
    ...evidence.filter(
      ({ alternativeUid }) => alternativeUid === null || alternativeUid === selected?.uid,
    ),
  ];
  return [
    ...new Map(all.map(({ quote, source }) => [`${source}\n${quote}`, { quote, source }])).values(),
  ];
}
