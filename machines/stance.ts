export const STANCES = ['AGREE', 'DISAGREE', 'PARTIAL', 'UNSURE'] as const;

export type Stance = (typeof STANCES)[number];

export function isObjection(stance: Stance): boolean {
  return stance === 'DISAGREE' || stance === 'PARTIAL';
}

/** Point keys appear in prompts, links and event data, so they are short, inert tokens. */
export const POINT_KEY = /^[A-Za-z0-9._-]{1,40}$/;

/** Worst first. A severity orders the board, and hides nothing. */
export const SEVERITIES = ['blocker', 'major', 'minor'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** What words of a reply can be placed as. */
export const PLACES = [...STANCES, 'concern', 'nothing'] as const;

export type Place = (typeof PLACES)[number];

/** A concern that has no other side to rule for is rejected with this ruling. */
export const REJECTION = 'Do not act on this concern.';
