/** What an agent that speaks the Agent Client Protocol is granted when it asks. */
export type Access = 'read' | 'edit' | 'run';

const ACCESSES: Access[] = ['read', 'edit', 'run'];

/** The word in a saved command that says so. It is ours, and the program never sees it. */
export function acpWord(access: Access): string {
  return `@acp=${access}`;
}

export function writingAccess({ mayRunCommands }: { mayRunCommands: boolean }): Access {
  return mayRunCommands ? 'run' : 'edit';
}

export function hasAcpWord(argv: readonly string[]): boolean {
  return ACCESSES.some((access) => argv.includes(acpWord(access)));
}

/** The least that the command names, and the least of all if it names none. */
export function accessOf(argv: readonly string[]): Access {
  return ACCESSES.find((access) => argv.includes(acpWord(access))) ?? 'read';
}

export function withoutAcpWord(argv: readonly string[]): string[] {
  return argv.filter((word) => !hasAcpWord([word]));
}
