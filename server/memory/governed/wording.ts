import type { Governing } from './governing';
import { covers } from './patterns';
import type { Ground } from './types';

export const GROUND_WORDS: Record<Ground, string> = {
  added: 'assigned',
  built: 'built',
  quoted: 'quoted',
  named: 'named',
  inherited: 'inherited',
};

/** Such as "built src/pool.js:11-17, from lib/pool.js". */
export function describeGoverning(governs: Omit<Governing, 'record'>): string {
  const { path, ground, recordedAs, lines } = governs;
  const verb = GROUND_WORDS[ground];
  if (covers(recordedAs, path) && recordedAs !== path) return `${verb} ${recordedAs}`;

  const span = lines ? `:${[...new Set([lines.from, lines.to])].join('-')}` : '';
  return `${verb} ${path || '.'}${span}${recordedAs === path ? '' : `, from ${recordedAs}`}`;
}
