const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/gs;
const LAUNCHER = /"?\$(?:\{DLG_BIN(?::-dlg)?\}|DLG_BIN\b)"?/g;

/**
 * Whether a call, such as `Bash dlg log note …`, does nothing but keep the work log that the brief
 * asks for. An implementer that may run no commands is refused these, and no work is lost by that.
 */
export function onlyKeepsLog(call: string): boolean {
  const commands = call
    .replace(/^\S+ /, '')
    .replaceAll(LAUNCHER, 'dlg')
    .replaceAll(QUOTED, '_')
    .replaceAll(/\\\n|\d?>&\d/g, ' ')
    .split(/[;&|\n]/)
    .filter((command) => command.trim());
  return commands.length > 0 && commands.every((command) => /^\s*dlg log\s/.test(command));
}
