import type { Choice } from '../settle';
import type { PointView } from './board';

/** One of the ways to settle a point, as every face offers it. */
interface Offer {
  label: string;
  /** What to say once it is taken. */
  done: string;
  isAdvised: boolean;
  choice: Extract<Choice, { as: 'keep' | 'uphold' | 'defer' }>;
}

export interface Offers {
  sides: Offer[];
  /** One for each objection that stands. */
  deferrals: Offer[];
}

interface Names {
  /** Null for a plan, whose author takes no side. */
  primary: string | null;
  labelOf: (reviewer: string) => string;
}

export function offersOn(point: PointView, names: Names): Offers {
  const deferrals = point.disagreements
    .filter(({ state }) => state === 'standing')
    .map(({ reviewer }): Offer => {
      const whose = `${names.labelOf(reviewer)}’s objection`;
      const choice = { as: 'defer', reviewer } as const;
      return { label: `Defer ${whose}`, done: `deferred ${whose}`, isAdvised: false, choice };
    });
  return { sides: sidesOf(point, names), deferrals };
}

/** Between a primary and reviewers the person takes a side. Anything else is accepted or rejected. */
function sidesOf(
  { key, choices, settledBy, raisedBy }: PointView,
  { primary, labelOf }: Names,
): Offer[] {
  const kept = choices.find(({ reviewer }) => reviewer === null);
  const keep = { choice: { as: 'keep' }, isAdvised: kept?.isAdvised ?? false } as const;
  const dissent = choices.flatMap(({ reviewer, isAdvised }) =>
    reviewer === null
      ? []
      : { name: labelOf(reviewer), isAdvised, choice: { as: 'uphold', reviewer } as const },
  );

  if (kept && primary !== null) {
    return [{ ...keep, name: primary }, ...dissent].map(({ name, ...side }) => ({
      ...side,
      label: `Go with ${name}`,
      done: `you went with ${name}`,
    }));
  }

  const accepting = dissent.map(({ name, ...side }): Offer => ({
    ...side,
    ...(dissent.length === 1
      ? { label: 'Accept', done: 'accepted' }
      : { label: `Accept only ${name}’s`, done: `accepted ${name}’s` }),
  }));
  // A ruling adopts one reviewer's words, so it can accept several only on a point each.
  const onPoint = choices.filter(({ reviewer, saidOn }) => reviewer !== null && saidOn === key);
  if (settledBy === 'closing' ? dissent.length !== 1 : dissent.length > 1 && onPoint.length <= 1)
    accepting.unshift({
      label: 'Accept all',
      done: 'accepted',
      isAdvised: false,
      choice: { as: 'uphold' },
    });

  if (accepting.length === 0 && !raisedBy)
    return kept ? [{ ...keep, label: 'Keep it as it is', done: 'kept as it is' }] : [];
  return [
    ...accepting,
    { ...keep, label: dissent.length > 1 ? 'Reject all' : 'Reject', done: 'rejected' },
  ];
}
