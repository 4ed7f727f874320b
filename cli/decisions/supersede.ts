import { Option } from 'commander';
import type { Outputs } from '@/client/api';
import type { YesOption } from '../arguments';
import { oneLine } from '../output';
import { hanging } from '../problems/describe';
import { asksAtTerminal, isConfirmed } from '../questions';

type Opposed = Outputs['decisions']['previewApproval']['opposed'][number];

export interface SupersedeOption extends YesOption {
  supersede?: string[] | false;
}

export function supersedeOption(): Option {
  return new Option(
    '--supersede <id>',
    'a standing decision that this one replaces; may be repeated (a terminal asks)',
  ).argParser((id, ids: string[] | false | undefined) => [...(ids || []), id]);
}

/** Undefined if the command line says nothing. */
export function namedToSupersede({ supersede }: SupersedeOption): string[] | undefined {
  return supersede === false ? [] : supersede;
}

export function cautionsOnOpposed(opposed: Opposed[], options: SupersedeOption): string[] {
  const isUnasked = options.supersede === undefined && !asksAtTerminal(options);

  return opposed.flatMap(({ id, label, text, citations, chosen }) => {
    const said = citations.map(
      ({ key, reviewer, words }) => `[${key}] ${reviewer ? `${reviewer}: ` : ''}${words}`,
    );
    const claim = `This ${chosen ? 'supersedes' : 'may go against'} ${label}, "${oneLine(text)}".`;
    return [
      hanging([claim, ...said].join('\n')),
      ...(isUnasked && !chosen ? [`Both will stand, unless you add --supersede ${id}.`] : []),
    ];
  });
}

/** The ids to supersede: as the command line names them, or as the person answers for each. */
export async function askToSupersede(
  opposed: Opposed[],
  options: SupersedeOption,
): Promise<string[]> {
  const named = namedToSupersede(options);
  if (named) return named;

  const ids: string[] = [];
  for (const { id, label, chosen } of opposed) {
    const question = `Supersede ${label}? If not, both stand.`;
    if (chosen || (asksAtTerminal(options) && (await isConfirmed(question)))) ids.push(id);
  }
  return ids;
}
