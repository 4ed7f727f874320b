import type { Why } from '@/server/memory/governed/why';
import { standingOf } from '@/server/search/wording';
import { oneLine, print, printHeading, printNotice } from '../output';

export function printWhy({ path, decisions, total }: Why): void {
  if (total === 0) return printNotice(`No standing decision governs ${oneLine(path)}.`);

  for (const decision of decisions) {
    const { label, title, date, how, gist } = decision;
    printHeading(`${label} [${standingOf(decision)}] ${title}`);
    print(`    ${oneLine(date ? `${date.slice(0, 10)}, ${how}` : how)}`);
    for (const { name, text } of gist) print(`    ${name}: ${oneLine(text)}`);
    print('');
  }
  if (total > decisions.length)
    printNotice(`These are the nearest ${decisions.length} of ${total}; see --limit.`);
  printNotice(`One in full: dlg records ${decisions[0]?.id}`);
}
