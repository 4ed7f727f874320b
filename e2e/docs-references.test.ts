import { existsSync } from 'node:fs';
import path from 'node:path';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { tidyArguments } from '@/cli/argv';
import { createProgram } from '@/cli/program';
import { anchorsIn, CHECKOUT, commandsIn, MANUAL, nodesIn, readPage } from './support/manual';

const PAGES = [
  ...MANUAL,
  ...['AGENTS.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'llms.txt', 'cli/quickstart/guide.md'],
  ...['demo', 'machines', 'server', 'server/store/sqlite', 'stress'].map(
    (folder) => `${folder}/README.md`,
  ),
  'skills/decision-ledger/SKILL.md',
];

/** A command that is only mentioned may lack its arguments, or have placeholders for them. */
const INCOMPLETE = /help|missingArgument|MissingArgument|missingMandatory|invalidArgument/;

/** Why the real command line would refuse these words, without running anything. */
async function refusalOf(words: string[]) {
  const { program } = createProgram();
  const silence = { writeOut: () => undefined, writeErr: () => undefined };
  const disarm = (command) => {
    command.configureOutput(silence);
    if (command.commands.length === 0) command.action(() => undefined);
    command.commands.forEach(disarm);
  };
  disarm(program);

  return program.parseAsync(tidyArguments(program, words), { from: 'user' }).then(
    () => null,
    (error) => error,
  );
}

/** The words after each `dlg` that a shell would run, or that `mcp add` is given to run. */
function callsIn(line: string): string[][] {
  return line
    .replace(/(^|\s)#.*/, '')
    .split(/ (?:\|\|?|&&|>) /)
    .filter((part) => /^(\w+=\S+ )?dlg |mcp add/.test(part))
    .map((part) => split(part))
    .map((words) => words.slice(words.lastIndexOf('dlg') + 1));
}

test('the check of commands refuses what the command line does', async () => {
  const [piped] = callsIn('pbpaste | dlg review 1 gemini --flie x # a comment');

  expect(await refusalOf(piped)).toMatchObject({ code: 'commander.unknownOption' });
  expect(await refusalOf(['config', 'sett'])).toMatchObject({ code: 'commander.unknownCommand' });
});

describe.each(PAGES)('%s', (page) => {
  const markdown = readPage(page);

  test('shows only commands that the command line takes', async () => {
    for (const words of commandsIn(markdown).flatMap(callsIn))
      expect(await refusalOf(words), words.join(' ')).toBeNull();

    const mentions = nodesIn(markdown, 'inlineCode').map(({ value }) => value.replace('\n', ' '));
    for (const words of mentions.filter((text) => !text.includes('COMMAND')).flatMap(callsIn)) {
      const refusal = await refusalOf(words);
      if (refusal) expect(refusal.code, words.join(' ')).toMatch(INCOMPLETE);
    }
  });

  test('links only to files and headings that exist', () => {
    const links = nodesIn(markdown, 'link', 'image').filter(({ url }) => !/^https?:/.test(url));
    const broken = links.filter(({ url }) => {
      const [file, anchor] = url.split('#');
      const target = file ? path.join(path.dirname(page), file) : page;
      if (!existsSync(path.join(CHECKOUT, target))) return true;
      return anchor && !anchorsIn(readPage(target)).includes(anchor);
    });

    expect(broken.map(({ url }) => url)).toEqual([]);
  });
});

test('the README leads to every page, and the manual names every command', () => {
  const linked = nodesIn(readPage('README.md'), 'link').map(({ url }) => url);
  expect(['README.md', ...linked]).toEqual(expect.arrayContaining(MANUAL));

  const named = nodesIn(readPage('docs/cli.md'), 'inlineCode').map(({ value }) => value);
  const commands = createProgram().program.commands.map((command) => command.name());
  expect(named).toEqual(expect.arrayContaining(commands.filter((name) => !/^elen_/.test(name))));
});

test('the manual stays short', () => {
  expect(MANUAL.map(readPage).join(' ').match(/\S+/g).length).toBeLessThanOrEqual(22_000);
});
