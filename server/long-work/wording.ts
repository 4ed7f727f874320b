import type { Progress } from '@/server/store/pace';

export function describeProgress({ doing, done, total }: Progress): string {
  if (!done && !total) return `${doing}…`;

  const counts = [done ?? 0, total].flatMap((count) => count?.toLocaleString('en-GB') ?? []);
  return `${doing}: ${counts.join(' of ')}`;
}
