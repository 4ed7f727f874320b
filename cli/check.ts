import type { Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { clipped, plural } from '@/server/wording';
import { jsonOption, parseId, yesOption, type JsonOption, type YesOption } from './arguments';
import type { CliContext } from './context';
import { DlgCommand } from './dlg-command';
import { oneLine, print, printJson, printWarning } from './output';
import type { Session } from './session';

type Report = Outputs['drift']['check'];

interface CheckOptions extends JsonOption, YesOption {
  accept?: number;
  note?: string;
}

const LONGEST_QUOTE = 160;

export function checkCommand(context: CliContext): DlgCommand {
  return new DlgCommand('check', context)
    .description(
      'find decisions whose work, or else whose quoted code, has gone; exits 1 if any have',
    )
    .addOption(jsonOption())
    .option('--accept <id>', 'record that this problem’s decision stands without it', parseId)
    .option('--note <text>', 'with --accept: why it still stands')
    .addOption(yesOption())
    .examples('dlg check', 'dlg check --accept 3 --note "Rewritten; the reasoning holds"')
    .connected(async (session, options: CheckOptions) => {
      const report = await session.api.drift.check.query();
      if (options.accept) return accept(session, report, options.accept, options);

      if (options.json) printJson(report);
      else printReport(session, report);
      if (report.drifted.length > 0) process.exitCode = 1;
    });
}

function printReport({ project }: Session, report: Report): void {
  const { drifted, decisions, quotes, files, removedByImplementation, accepted } = report;
  for (const decision of drifted) print(`${describe(decision)}\n`);
  for (const { problemId, title } of report.elsewhere)
    print(
      `#${problemId}  ${oneLine(title)}\n  This branch never had its code, which is no drift.\n`,
    );

  const facts = [
    `Checked ${plural(files, 'built file')} and ${plural(quotes, 'quote')} behind ${plural(decisions, 'decision')}`,
    removedByImplementation > 0 &&
      `${plural(removedByImplementation, 'quote')} removed by the implementation`,
    accepted > 0 && `${accepted} accepted as gone`,
  ];
  const verdict = drifted.length > 0 ? `${plural(drifted.length, 'decision')} drifted` : 'No drift';
  print(`${verdict}. ${facts.filter(Boolean).join('; ')}.`);

  if (drifted[0]) {
    const command = shownCommand(project, 'check', '--accept', String(drifted[0].problemId));
    const revisit = shownCommand(project, 'revisit', String(drifted[0].problemId));
    print(`If a decision no longer holds: ${revisit}\nIf it still does: ${command}`);
  }
  if (report.lacksHistory) {
    printWarning(
      'This clone is shallow, so work that its branch never had can look like drift. To tell: git fetch --unshallow',
    );
  }
  for (const file of report.unchecked) printWarning(`${oneLine(file)} could not be checked.`);
}

function describe({ problemId, title, quotes, work }: Report['drifted'][number]): string {
  const losses = [
    ...work.map(({ path, detail, sample }) => ({ place: path, detail, quote: sample })),
    ...quotes.map(({ path, line, detail, quote }) => ({ place: `${path}:${line}`, detail, quote })),
  ];
  const lines = losses.flatMap(({ place, detail, quote }) => [
    `  ${oneLine(place)}  ${detail}`,
    `    ${clipped(oneLine(quote), LONGEST_QUOTE)}`,
  ]);
  return [`#${problemId}  ${oneLine(title)}`, ...lines].join('\n');
}

async function accept(
  session: Session,
  { drifted }: Report,
  problemId: number,
  options: CheckOptions,
): Promise<void> {
  const decision = drifted.find((each) => each.problemId === problemId);
  if (!decision) {
    const fix = `See which have with: ${shownCommand(session.project, 'check')}`;
    throw new LedgerError('refused', `No decision on problem #${problemId} has drifted.`, fix);
  }

  const { askPerson } = await import('./person');
  const question = 'Does the decision stand without this code?';
  const api = await askPerson(session, options, question, describe(decision));
  const keys = [...decision.quotes, ...decision.work].map(({ key }) => key);
  const result = await api.drift.accept.mutate({ problemId, keys, note: options.note });

  if (options.json) return printJson(result);
  print(`Recorded that #${problemId} stands without that code.`);
}
