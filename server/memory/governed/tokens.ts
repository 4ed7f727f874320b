const TOKEN = /"[^"]{0,200}"|'[^']{0,200}'|[\p{L}_$][\p{L}\p{N}_$]*|\d[\w.]*|[^\s;,]/gu;
const COMMENT = /^\s*(?:\/\/|\/\*|\*[\s/]|# |-- )/;
const IMPORT = /^\s*(?:import|from|using|use|package|#include|require)\b/;

/** Of the common languages. A change from one of these is never a change of name. */
const KEYWORDS = new Set(
  `and as async await break case catch class const continue def default defer do elif else end
  err except export false False finally fn for func function if in is let new nil None not null or
  pub raise return self static switch this throw true True try undefined var while yield`.split(
    /\s+/,
  ),
);

/** A line of code without what a formatter changes: spacing, separators and the kind of quotes. */
export function tokensOf(line: string): string[] {
  const tokens = line.match(TOKEN) ?? [];
  return tokens.map((token) => (/^'.*'$/.test(token) ? `"${token.slice(1, -1)}"` : token));
}

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

export function isWord(token: string): boolean {
  return /[\p{L}\p{N}]/u.test(token);
}

export function isName(token: string): boolean {
  return /^[\p{L}_$]/u.test(token) && !KEYWORDS.has(token);
}

/** The same for a line wherever it stands. Code that moves to another file is often exported there. */
export function keyOf(line: string): string {
  return tokensOf(line.replace(/^\s*(?:export|pub) /, '')).join(' ');
}

/** An import, or a line such as `} else {`, is in many files, so finding it proves nothing. */
export function isTelling(line: string): boolean {
  const tokens = tokensOf(line);
  const ownWords = tokens.filter((token) => isWord(token) && !KEYWORDS.has(token));
  return !IMPORT.test(line) && (ownWords.length >= 2 || ownWords.join('').length >= 12);
}
