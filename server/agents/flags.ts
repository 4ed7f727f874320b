/** What follows `--` is text, whatever it looks like. */
function endOfFlags(argv: readonly string[]): number {
  return argv.includes('--') ? argv.indexOf('--') : argv.length;
}

export function flagWords(argv: readonly string[]): string[] {
  return argv.slice(0, endOfFlags(argv));
}

/** The command with more flags after its own. */
export function withFlags(argv: readonly string[], ...words: string[]): string[] {
  return argv.toSpliced(endOfFlags(argv), 0, ...words);
}

/** Whether any of the flags is present, alone or as `--flag=value`. */
export function hasFlag(argv: readonly string[], ...names: string[]): boolean {
  return flagWords(argv).some((word) => names.includes(flagName(word)));
}

/** The value of each occurrence of the flags, in order. */
function flagValues(argv: readonly string[], ...names: string[]): string[] {
  return flagWords(argv).flatMap((word, index) => {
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

  for (const word of flagWords(argv)) {
    const isFlag = word.startsWith('-');
    if (isFlag) inList = flagName(word) === name;
    if (inList) items.push(...(isFlag ? word.slice(name.length + 1) : word).split(/[,\s]+/));
  }
  return items.filter(Boolean);
}

/** The command without the flags and their values. */
export function withoutFlag(argv: readonly string[], ...names: string[]): string[] {
  const end = endOfFlags(argv);
  return argv.filter(
    (word, index) =>
      index >= end || (!names.includes(flagName(word)) && !names.includes(argv[index - 1] ?? '')),
  );
}

/** A Codex command with more words after its `exec`. One that has no `exec` stays as it is. */
export function afterSubcommand(argv: readonly string[], ...words: string[]): string[] {
  const subcommand = flagWords(argv).findIndex((word) => word === 'exec' || word === 'e');
  return subcommand === -1 ? [...argv] : argv.toSpliced(subcommand + 1, 0, ...words);
}

function flagName(word: string): string {
  return word.split('=', 1)[0] ?? word;
}
