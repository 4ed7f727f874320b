import { SEVERITIES, type Severity } from '@/machines/stance';

const RANKS = [...SEVERITIES, null];

/** For lists that the page joins. Those with no severity follow, in the order that they had. */
export function worstFirst<Item extends { severity: Severity | null }>(items: Item[]): Item[] {
  return RANKS.flatMap((rank) => items.filter(({ severity }) => severity === rank));
}
