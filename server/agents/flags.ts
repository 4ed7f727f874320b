/** Whether any of the flags is present, alone or as `--flag=value`. */
export function hasFlag(argv: readonly string[], ...names: string[]): boolean {
  return argv.some((word) => names.includes(flagName(word)));
}

/** The value of each occurrence of the flags, in order. */
function flagValues(argv: readonly string[], ...names: string[]): string[] {
  return argv.flatMap((word, index) => {
    const name = flagName(word);
    if (!names.includes(name)) return [];
    return word === name ? argv.slice(index + 1, index + 2) : [word.slice(name.length + 1)];
  });
}

/** The value that takes effect when a flag is repeated. */
export function flagValue(argv: readonly string[], ...names: string[]): string | undefined {
  return flagValues(argv, ...names).at(-1);
}

/** Every item of a flag that takes a list, be it separated by commas or by spaces. */
export function flagList(argv: readonly string[], name: string): string[] {
  const items: string[] = [];
  let inList = false;

  for (const word of argv) {
    const isFlag = word.startsWith('-');
    if (isFlag) inList = flagName(word) === name;
    if (inList) items.push(...(isFlag ? word.slice(name.length + 1) : word).split(/[,\s]+/));
  }
  return items.filter(Boolean);
}

/** The command without the flags and their values. */
export function withoutFlag(argv: readonly string[], ...names: string[]): string[] {
  return argv.filter(
    (word, index) => !names.includes(flagName(word)) && !names.includes(argv[index - 1] ?? ''),
  );
}

/** A Codex command with more words after its `exec`. One that has no `exec` stays as it is. */
export function afterSubcommand(argv: readonly string[], ...words: string[]): string[] {
  const subcommand = argv.findIndex((word) => word === 'exec' || word === 'e');
  return subcommand === -1 ? [...argv] : argv.toSpliced(subcommand + 1, 0, ...words);
}

function flagName(word: string): string {
  return word.split('=', 1)[0] ?? word;
}
