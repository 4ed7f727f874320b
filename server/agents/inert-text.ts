const EXPLANATION =
  'Note: one backslash was put before some at signs above, so that the command-line tool would not' +
  ' take them for file names. It is not part of the text. Leave it out of whatever you write.';

/**
 * For tools that replace `@path` in a prompt with that file, and cannot be told not to. Gemini CLI
 * even searches the project for whatever follows an `@`, so no mention is known to be harmless.
 * An invisible character would work as well, but a model could copy that into code unnoticed.
 */
export function inert(text: string): string {
  const escaped = text.replace(/@(?=[^ \t\r\n])/g, '\\@');
  return escaped === text ? text : `${escaped}\n\n${EXPLANATION}`;
}
