/**
 * Control and formatting characters, which can hide or reorder what a person reads while an agent
 * still gets it. Line ends, tabs and the selectors that choose an emoji's style are harmless.
 */
const HIDDEN = /((?![\t\n\r]|\uFE0E|\uFE0F)[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}])/u;

/** Each mark is an element, and a page with a million of them would hang. */
export const MOST_MARKS = 1000;

/** Visible text at the even places, and one hidden character at each odd place. */
export function splitAtHidden(text: string): string[] {
  return text.split(HIDDEN);
}

export function countHidden(text: string): number {
  return (splitAtHidden(text).length - 1) / 2;
}

export function codePointOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
