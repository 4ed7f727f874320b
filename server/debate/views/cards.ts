import { mattersToSettle, type Matter } from '@/machines/round/to-settle';
import { worstOf } from '@/machines/severity';
import type { Severity } from '@/machines/stance';
import type { Dossier } from '../dossier';
import type { PointView, Side } from './board';

/** One thing for the person to settle. Its words are where it points to in the problem's detail. */
export type Card = { id: string } & (
  | { kind: 'question'; questionId: string }
  | { kind: 'unclear'; replyId: number; passage: number }
  | { kind: 'point'; key: string; sides: Side[]; severity: Severity | null }
  | { kind: 'imported'; disagreementId: number }
  | {
      kind: 'confirm';
      adopted: string[];
      withdrawn: number[];
      /** Of all that is said on their points. For `seen`. */ revision: string;
    }
);

/** An answer or a placed passage can change a point, so only blockers come before those. */
const ORDER = ['blocker', 'question', 'unclear', 'major', 'point', 'imported', 'minor', 'confirm'];

/** The queue of what waits for the person, worst first. */
export function cardsOf(dossier: Dossier, board: PointView[]): Card[] {
  const points = new Map(board.map((point) => [point.key, point]));
  const rankOf = (card: Card): number =>
    ORDER.indexOf((card.kind === 'point' && card.severity) || card.kind);

  return mattersToSettle(dossier.round.context)
    .map((matter) => cardOf(dossier, points, matter))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

function cardOf(dossier: Dossier, points: Map<string, PointView>, matter: Matter): Card {
  const numberIn = (rows: { uid: string; number: number }[], uid: string): number =>
    rows.find((row) => row.uid === uid)?.number ?? 0;

  switch (matter.kind) {
    case 'question':
      return { id: `question-${matter.question}`, kind: 'question', questionId: matter.question };
    case 'unclear': {
      const replyId = numberIn(dossier.replies, matter.reply);
      const passage = matter.index;
      return { id: `unclear-${replyId}-${passage}`, kind: 'unclear', replyId, passage };
    }
    case 'point': {
      const point = points.get(matter.key);
      const keys = [matter.key, ...(point?.duplicates ?? [])];
      const severity = worstOf(keys.map((key) => points.get(key)?.severity ?? null));
      return { id: `point-${matter.key}`, ...matter, sides: point?.choices ?? [], severity };
    }
    case 'imported': {
      const disagreementId = numberIn(dossier.disagreements, matter.disagreement);
      return { id: `imported-${disagreementId}`, kind: 'imported', disagreementId };
    }
    case 'confirm': {
      const withdrawn = matter.withdrawn.map((uid) => numberIn(dossier.disagreements, uid));
      const revision = [...points.values()]
        .filter(
          ({ key, disagreements }) =>
            matter.adopted.includes(key) || disagreements.some(({ id }) => withdrawn.includes(id)),
        )
        .map((point) => point.revision)
        .sort()
        .join();
      return { id: 'confirm', ...matter, withdrawn, revision };
    }
  }
}
