import type { Outputs } from '@/client/api';
import { oneLine } from '../output';

export type Problem = Outputs['problems']['get'];
type Point = Problem['board'][number];

export function describeState(state: Problem['state']): string {
  return state === 'staleApproval' ? 'stale approval' : state;
}

/** Later lines are indented, so that no text can pose as a line of our own. */
export function hanging(text: string): string {
  return text.trim().replaceAll(/\n(?=.)/g, '\n    ');
}

export function describePoint(point: Point): string[] {
  const { key, topic, status, position, ruling } = point;
  const stances = point.stances.map(({ reviewer, stance, reason, current }) => {
    const earlier = current ? '' : ' (on an earlier position)';
    return `${reviewer} ${stance}${earlier}: ${reason}`;
  });
  const disagreements = point.disagreements
    .filter(({ state }) => state !== 'closed')
    .map(({ id, reviewer, state }) => `disagreement ${id}, of ${reviewer}: ${state}`);

  const details = [
    ...(position ? [`primary: ${position}`] : []),
    ...stances,
    ...disagreements,
    ...(ruling ? [`your ruling: ${ruling.text}`] : []),
  ];
  return [
    `[${key}] ${oneLine(topic)} (${status}${point.dropped ? ', dropped by the primary' : ''})`,
    ...details.map((detail) => `  ${hanging(detail)}`),
  ];
}
