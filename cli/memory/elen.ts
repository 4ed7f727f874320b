import { InvalidArgumentError } from 'commander';
import { ELEN_TOOLS, type ElenToolName } from '@/mcp/elen-names';
import { messageOf } from '@/server/errors';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';

const EXAMPLES: Partial<Record<string, object>> = {
  elen_commit: { text: 'Use Postgres for sessions', constraints: ['durable'], domain: 'storage' },
  elen_log_decision: { constraints: ['under 100 ms'], evidence: ['run 42'], answer: 'Cache it' },
  elen_expand: { id: 'd-1' },
  elen_suggest: { query: 'session storage', limit: 3 },
  elen_search_precedents: { query: 'session storage' },
  elen_supersede: { id: 'd-1', text: 'Use Redis for sessions' },
} satisfies Partial<Record<ElenToolName, object>>;

export function elenCommands(context: CliContext): DlgCommand[] {
  return Object.entries(ELEN_TOOLS).map(([name, description]) => {
    const command = new DlgCommand(name, context);
    const example = EXAMPLES[name] ? ` '${JSON.stringify(EXAMPLES[name])}'` : '';

    return command
      .description(description)
      .argument('[json]', 'the input, as one JSON object', parseObject)
      .examples(`dlg ${name}${example}`)
      .action(async (args: object | undefined) => {
        const { callElenTool } = await import('./call-elen-tool');
        await callElenTool(context, command, args);
      });
  });
}

function parseObject(typed: string): object {
  let value: unknown;
  try {
    value = JSON.parse(typed.trim() || '{}');
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${messageOf(error)}.`);
  }
  if (value instanceof Object && !Array.isArray(value)) return value;
  throw new InvalidArgumentError('Give a JSON object, in braces.');
}
