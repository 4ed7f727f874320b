import type { Outputs } from '@/client/api';
import { isProposal } from '@/machines/problem/authors';
import { oneLine } from '../output';

export type Problem = Outputs['problems']['get'];
type Point = Problem['board'][number];
type Unclear = Pick<Problem['unclear'][number], 'reviewer' | 'replyId' | 'line' | 'key' | 'text'>;

export function describeState(state: Problem['state']): string {
  if (state === 'conflicted') return 'in conflict';
  return state === 'staleApproval' ? 'stale approval' : state;
}

/** Later lines are indented, so that no text can pose as a line of our own. */
export function hanging(text: string): string {
  return text.trim().replaceAll(/\n(?=.)/g, '\n    ');
}

/** Each quote with the result of its check. */
export function withQuotes(text: string, quotes: Point['evidence']): string {
  const cited = quotes.map(({ source, quote, check }) => {
    const result = check.result === 'notFound' ? `NOT FOUND: ${check.detail}` : check.detail;
    return `evidence, ${oneLine(source) || 'no source'} (${result}):\n${quote.replaceAll(/^/gm, '  | ')}`;
  });
  return [text.trim(), ...cited].join('\n');
}

export function describeAlternative(
  { evidence }: Problem,
  { id, title, description, author, selected }: Problem['alternatives'][number],
): string {
  const heading = `alternative ${id}${selected ? ' (selected)' : ''}, by ${author}: ${title}`;
  const own = evidence.filter(({ alternativeId }) => alternativeId === id);
  return hanging(withQuotes(`${heading}\n${description}`, own));
}

export function describeProposals(problem: Problem): string[] {
  return problem.alternatives.filter(isProposal).map((each) => describeAlternative(problem, each));
}

export function describeUnclear({ reviewer, replyId, line, key, text }: Unclear): string {
  return `${reviewer}, review ${replyId}, line ${line}${key ? `, on [${key}]` : ''}: ${text}`;
}

export function describePoint(point: Point): string[] {
  const { key, topic, status, position, ruling } = point;
  const objections = point.disagreements.filter(({ state }) => state !== 'closed');

  const stances = point.stances.map((entry) => {
    const facts = [
      entry.severity,
      !entry.current && 'on an earlier position',
      entry.primarysReading && 'as the primary read it',
      entry.withoutSight && 'without sight of the code',
    ].filter(Boolean);
    const said = objections.find(({ objection }) => objection?.replyId === entry.replyId);
    const marks = facts.length > 0 ? ` (${facts.join(', ')})` : '';
    return withQuotes(
      `${entry.reviewer} ${entry.stance}${marks}: ${said?.argument ?? entry.reason}`,
      entry.quotes,
    );
  });
  const disagreements = objections.flatMap(
    ({ id, reviewer, state, objection, argument, advice }) => {
      const isShown = point.stances.some(({ replyId }) => replyId === objection?.replyId);
      const heading = `disagreement ${id}, of ${reviewer}: ${state}`;
      return [
        isShown ? heading : withQuotes(`${heading}\n${argument}`, objection?.quotes ?? []),
        ...(advice
          ? [`the primary advises you to ${advice.recommendation} it: ${advice.reason}`]
          : []),
      ];
    },
  );
  const others = point.highlights.flatMap((entry) => {
    if (entry.kind === 'unclear')
      return `unclear, from ${describeUnclear({ ...entry, key: null })}`;
    if (entry.kind === 'answer') return `the primary answers you: ${entry.text}`;
    if (entry.kind !== 'raised') return [];
    const by = `raised by ${entry.reviewer}${entry.severity ? ` (${entry.severity})` : ''}`;
    return withQuotes(entry.text === topic ? by : `${by}: ${entry.ownText}`, entry.quotes);
  });

  const details = [
    ...(position ? [withQuotes(`primary: ${position}`, point.evidence)] : []),
    ...stances,
    ...others,
    ...disagreements,
    ...(point.mergedInto ? [`merged into [${point.mergedInto}]`] : []),
    ...(ruling ? [`your ruling: ${ruling.text}`] : []),
  ];
  return [
    `[${key}] ${oneLine(topic)} (${status}${point.dropped ? ', dropped by the primary' : ''})`,
    ...details.map((detail) => `  ${hanging(detail)}`),
  ];
}
