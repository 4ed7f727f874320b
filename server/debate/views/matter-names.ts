import type { Matter } from '@/machines/round/to-settle';
import { headline } from '@/server/reading/proposals/fields';
import { plural } from '@/server/wording';
import { withRealNames } from '../aliases';
import { questionsOf, type Dossier } from '../dossier';
import { textOfPoint } from '../statements';
import { pointViewOf } from './board';
import { queueOf } from './cards';

/** A line for each card that waits, in the cards' order. */
export function namesOfMatters(dossier: Dossier): string[] {
  const { context } = dossier.round;
  return queueOf(dossier, (key) => pointViewOf(dossier, key))
    .filter(({ waits }) => waits)
    .map(({ matter, severity }) => {
      const name = withRealNames(context, nameOf(dossier, matter));
      return severity ? `${name} (${severity})` : name;
    });
}

function nameOf(dossier: Dossier, matter: Matter): string {
  switch (matter.kind) {
    case 'question': {
      const questions = questionsOf(dossier, dossier.latest);
      const index = questions.findIndex(({ uid }) => uid === matter.question);
      return `question ${index + 1}: ${headline(questions[index]?.question ?? '')}`;
    }
    case 'unclear': {
      const reply = dossier.replies.find(({ uid }) => uid === matter.reply);
      const line = reply?.receipt.unclear[matter.index]?.line;
      return `unclear words of ${reply?.reviewer}: review ${reply?.number}, line ${line}`;
    }
    case 'point':
      return `[${matter.key}] ${headline(textOfPoint(dossier, matter.key).topic)}`;
    case 'imported': {
      const row = dossier.disagreements.find(({ uid }) => uid === matter.disagreement);
      return `disagreement ${row?.number}, of ${row?.reviewer}`;
    }
    case 'confirm': {
      const { adopted, withdrawn } = matter;
      const parts = [
        adopted.length > 0 &&
          `${plural(adopted.length, 'adopted concern')} (${adopted.join(', ')})`,
        withdrawn.length > 0 && plural(withdrawn.length, 'withdrawn objection'),
      ];
      return `to confirm: ${parts.filter(Boolean).join(' and ')}`;
    }
  }
}
