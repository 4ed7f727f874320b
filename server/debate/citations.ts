import { statusOf } from '@/machines/round/board';
import type { Point } from '@/machines/round/context';
import { isObjection } from '@/machines/stance';
import { withRealNames } from './aliases';
import { concernsBehind } from './concerns';
import type { Dossier } from './dossier';
import { argumentOf, primaryStatementsOn, standingStatements } from './statements';

/** Words on the board that set the proposal against an earlier decision. */
export interface Citation {
  /** As it was written: `#3` or `d-7`. */
  label: string;
  key: string;
  /** A reviewer, or null for the proposal's own author. */
  reviewer: string | null;
  words: string;
}

const ANY_LABEL = /(?<![\w&/#-])(#|d-|p-)(\d{1,9})(?!\w)/gi;
/** The form that the prompts ask for, with the labels that are listed after it. */
const GOES_AGAINST =
  /(?<!no longer )\bgoes against\W{1,4}?(?:(?:record|decision)s? \W{0,2}?)?(?:(?:#|[dp]-)\d{1,9}(?:,? and |, )?){1,20}/gi;

/**
 * In dissent any mention counts, however it is worded. Elsewhere a decision is mostly named in
 * support, so only the form that was asked for does.
 */
export function citationsIn(dossier: Dossier): Citation[] {
  return dossier.round.context.points.flatMap((point) =>
    sayingsOn(dossier, point).flatMap(({ isDissent, ...said }) =>
      labelsIn(isDissent ? said.words : (said.words.match(GOES_AGAINST) ?? []).join(' ')).map(
        (label) => ({ ...said, label, key: point.key }),
      ),
    ),
  );
}

type Saying = Pick<Citation, 'reviewer' | 'words'> & { isDissent: boolean };

function sayingsOn(dossier: Dossier, point: Point): Saying[] {
  const { context } = dossier.round;
  const { key } = point;
  // A diff's positions are its code.
  const hasPosition = !point.dropped && !dossier.latest?.body.plan?.isDiff;
  const positions = hasPosition ? primaryStatementsOn(dossier, key).slice(-1) : [];
  const concerns = statusOf(context, point) === 'agreed' ? [] : concernsBehind(dossier, key);

  return [
    ...positions.map(({ topic, primary }) => {
      const words = withRealNames(context, `${topic}: ${primary}`);
      return { reviewer: null, words, isDissent: false };
    }),
    ...concerns.map(({ reviewer, text }) => ({ reviewer, words: text, isDissent: true })),
    ...standingStatements(dossier, key).map((statement) => ({
      reviewer: statement.reviewer,
      words: argumentOf(dossier, statement),
      isDissent: isObjection(statement.stance),
    })),
  ];
}

function labelsIn(text: string): string[] {
  const labels = Array.from(
    text.matchAll(ANY_LABEL),
    ([, prefix = '', digits]) => `${/^d/i.test(prefix) ? 'd-' : '#'}${digits}`,
  );
  return [...new Set(labels)];
}
