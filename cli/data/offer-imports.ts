import path from 'node:path';
import { confirm } from '@clack/prompts';
import { adrOffer } from '@/server/adr/offer';
import { shownCommand } from '@/server/config/shown-command';
import { goLedgerOffer } from '@/server/transfer/go/beside';
import type { Ledger } from '@/server/ledger';
import { plural } from '@/server/wording';
import { inSession } from '../context';
import { print, printError } from '../output';
import { requirePerson } from '../person';
import { atTerminal } from '../questions';
import { importerFor } from './importers';

interface Offer {
  news: string;
  question: string;
  /** What `dlg import` would be given. */
  location: string;
}

/** For a new ledger. What cannot be read is reported, and stops nothing. */
export async function offerImports(ledger: Ledger): Promise<void> {
  for (const find of [goLedgerIn, adrsIn]) {
    try {
      const offer = await find(ledger);
      if (offer) await make(offer, ledger);
    } catch (error) {
      printError(error);
    }
  }
}

async function goLedgerIn({ project, store }: Ledger): Promise<Offer | null> {
  const offer = await store.readRows((db) => goLedgerOffer(db, project));
  return (
    offer && {
      news: `The Go program's ledger is here too, with ${plural(offer.problems, 'problem')}.`,
      question: 'Import it now? Its file will not be changed.',
      location: offer.file,
    }
  );
}

async function adrsIn({ project, store }: Ledger): Promise<Offer | null> {
  const offer = await store.readRows((db) => adrOffer(db, project.root));
  return (
    offer && {
      news: `This project has a folder of ADRs, ${offer.folder}.`,
      question: 'Import it now? Its files will not be changed.',
      location: path.join(project.root, offer.folder),
    }
  );
}

async function make({ news, question, location }: Offer, { project }: Ledger): Promise<void> {
  print(news);
  if (atTerminal() && (await confirm({ message: question })) === true) {
    await inSession(project, (session) =>
      importerFor(location).run(session, requirePerson(session, {})),
    );
  } else {
    print(`Import it in the workspace, or with: ${shownCommand(project, 'import', location)}`);
  }
}
