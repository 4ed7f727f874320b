import {
  CheckCheck,
  MessageCircleQuestionMark,
  MessageCircleWarning,
  Scale,
  type LucideIcon,
} from 'lucide-react';
import { reviewerLabel } from '@/components/problem/board/participants';
import type { Card, Problem, UnclearPassage } from '@/components/problem/types';
import { plural } from '@/components/ui/format';

export interface Heading {
  icon: LucideIcon;
  /** A point's key, or the card's kind. */
  tag: string;
  title: string;
}

export function headingOf(problem: Problem, card: Card): Heading {
  const topicOf = (key: string): string =>
    problem.board.find((each) => each.key === key)?.topic ?? '';

  switch (card.kind) {
    case 'point':
      return { icon: Scale, tag: card.key, title: topicOf(card.key).split('\n')[0] ?? '' };
    case 'question': {
      const asked = problem.analysis?.questions.find(({ id }) => id === card.questionId);
      return { icon: MessageCircleQuestionMark, tag: 'Question', title: asked?.question ?? '' };
    }
    case 'unclear': {
      const { reviewer = '', key = null } = passageOn(problem, card) ?? {};
      const subject = key ? `${key} · ${topicOf(key)}` : 'no particular point';
      return {
        icon: MessageCircleWarning,
        tag: 'Unclear',
        title: `${reviewerLabel(problem, reviewer)} on ${subject}`,
      };
    }
    case 'imported': {
      const found = problem.importedDisagreements.find(({ id }) => id === card.disagreementId);
      return { icon: Scale, tag: 'Imported', title: found?.summary ?? '' };
    }
    case 'confirm': {
      const parts = [
        card.adopted.length > 0 && plural(card.adopted.length, 'adopted concern'),
        card.withdrawn.length > 0 && plural(card.withdrawn.length, 'withdrawn objection'),
      ];
      return { icon: CheckCheck, tag: 'Undisputed', title: parts.filter(Boolean).join(' and ') };
    }
  }
}

export function passageOn(
  { unclear }: Problem,
  card: Extract<Card, { kind: 'unclear' }>,
): UnclearPassage | undefined {
  return unclear.find(
    ({ replyId, passage }) => replyId === card.replyId && passage === card.passage,
  );
}

/** On a plan's own tab, these stand beside the words that they are about. */
export function belongsInMargin({ kind }: Card): boolean {
  return kind === 'point' || kind === 'unclear';
}
