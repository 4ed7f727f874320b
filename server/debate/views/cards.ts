import { waitsIn } from '@/machines/next-step';
import { mattersToSettle, type Matter } from '@/machines/round/to-settle';
import { worstOf } from '@/machines/severity';
import type { Severity } from '@/machines/stance';
import type { Dossier } from '../dossier';
import type { PointView, Side } from './board';

/** One thing for the person to settle. Its words are where it points to in the problem's detail. */
export type Card = Content & Pick<Queued, 'waits'>;

type Content = { id: string } & (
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

interface Queued {
  matter: Matter;
  severity: Severity | null;
  /** False for what the person has left unsettled, by deciding without it. */
  waits: boolean;
}

/** All that there is to settle, worst first. */
export function queueOf(
  { state, round }: Dossier,
  pointAt: (key: string) => PointView | undefined,
): Queued[] {
  const waits = waitsIn(state, round);
  const rankOf = ({ matter, severity }: Queued): number => ORDER.indexOf(severity ?? matter.kind);

  return mattersToSettle(round.context)
    .map((matter) => {
      const point = matter.kind === 'point' ? pointAt(matter.key) : undefined;
      const together = [point, ...(point?.duplicates ?? []).map(pointAt)];
      const severity = worstOf(together.map((each) => each?.severity));
      return { matter, severity, waits: waits(matter) };
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
}

export function cardsOf(dossier: Dossier, board: PointView[]): Card[] {
  const points = new Map(board.map((point) => [point.key, point]));
  return queueOf(dossier, (key) => points.get(key)).map((queued) => ({
    ...contentOf(dossier, points, queued),
    waits: queued.waits,
  }));
}

function contentOf(
  dossier: Dossier,
  points: Map<string, PointView>,
  { matter, severity }: Queued,
): Content {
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
      const sides = points.get(matter.key)?.choices ?? [];
      return { id: `point-${matter.key}`, ...matter, sides, severity };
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
