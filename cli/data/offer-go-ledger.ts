import { confirm } from '@clack/prompts';
import { shownCommand } from '@/server/config/shown-command';
import { goLedgerOffer } from '@/server/transfer/go/beside';
import type { Ledger } from '@/server/ledger';
import { inSession } from '../context';
import { print, printError } from '../output';
import { requirePerson } from '../person';
import { atTerminal } from '../questions';
import { printReport } from './print-report';

/** For a new ledger. A Go ledger that cannot be read is reported, and stops nothing. */
export async function offerGoLedger(ledger: Ledger): Promise<void> {
  const { project, store } = ledger;
  try {
    const offer = await store.readRows((db) => goLedgerOffer(db, project));
    if (!offer) return;

    const { file, problems } = offer;
    print(
      `The Go program's ledger is here too, with ${problems} problem${problems === 1 ? '' : 's'}.`,
    );
    const message = 'Import it now? Its file will not be changed.';

    if (atTerminal() && (await confirm({ message })) === true) {
      await inSession(project, async (session) => {
        printReport(await requirePerson(session, {}).data.import.mutate({ file }));
      });
    } else {
      print(`Import it in the workspace, or with: ${shownCommand(project, 'import', file)}`);
    }
  } catch (error) {
    printError(error);
  }
}
