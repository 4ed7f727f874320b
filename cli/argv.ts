import type { Command, Option } from 'commander';

/** After their first operand, these take whatever is not one of their flags as text. */
const TAKE_FREE_TEXT = ['note'];

/**
 * Rewrites what people and older scripts type into what commander reads: a flag may have one dash
 * and may come before its command, and text may start with a dash.
 */
export function tidyArguments(program: Command, typed: string[]): string[] {
  const rest = [...typed];
  const chain = [program];
  const flags: string[] = [];
  const operands: string[] = [];
  let command = program;
  let hasDashedText = false;

  while (rest.length > 0 && rest[0] !== '--') {
    const word = rest.shift() ?? '';
    const subcommand = operands.length === 0 ? subcommandNamed(command, word) : undefined;
    const option = optionNamed(chain, word);

    if (subcommand) {
      command = subcommand;
      chain.push(subcommand);
      // Now that the command is known, flags that came before it can be recognised.
      rest.unshift(...flags.splice(0));
    } else if (option) {
      const spelled = word === option.short ? word : word.replace(/^--?/, '--');
      const value = option.required && !word.includes('=') ? rest.splice(0, 1) : [];
      flags.push(spelled, ...value);
    } else if (!/^-./.test(word)) {
      operands.push(word);
    } else if (
      /\s/.test(word) ||
      (TAKE_FREE_TEXT.includes(command.name()) && operands.length > 0)
    ) {
      operands.push(word);
      hasDashedText = true;
    } else {
      flags.push(word);
    }
  }

  const names = chain.slice(1).map((each) => each.name());
  if (hasDashedText) return [...names, ...flags, '--', ...operands, ...rest.slice(1)];
  return [...names, ...operands, ...flags, ...rest];
}

function subcommandNamed(command: Command, word: string): Command | undefined {
  return command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
}

function optionNamed(chain: Command[], word: string): Option | undefined {
  const long = word.replace(/^--?/, '--').split('=')[0];
  const options = chain.flatMap((each) => each.createHelp().visibleOptions(each));
  return options.find((option) => option.long === long || option.short === word);
}
