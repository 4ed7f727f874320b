import type { GraphEdge, GraphNode } from '@/machines/inspect/graph';
import type { Size } from './geometry';

export interface Line {
  text: string;
  isGuard: boolean;
}

export const LINE_HEIGHT = 14;

/** A little over the average width of a character, in the names of states and in small text. */
const LARGE_CHARACTER = 7.2;
const SMALL_CHARACTER = 5.9;

const STATE_HEIGHT = 34;
const MIN_STATE_WIDTH = 104;
const WIDTH_PER_EDGE = 28;
const CHOICE_SIZE = { width: 100, height: 68 };

/** The most characters on one line. */
const LABEL_LENGTH = 18;
const GROUP_LENGTH = 24;

export function nodeLines({ kind, label }: GraphNode): Line[] {
  return kind === 'group' ? wrap(label, false, GROUP_LENGTH) : [{ text: label, isGuard: false }];
}

export function edgeLines({ labels }: GraphEdge): Line[] {
  return labels.flatMap(({ trigger, condition, order }, index) => {
    if (order) return wrap(`${order}. ${condition}`, false);

    const isSecondWay = index > 0;
    if (!trigger) return wrap(`${isSecondWay ? 'or ' : ''}[${condition}]`, true);

    return [
      ...wrap(isSecondWay ? `or ${trigger}` : trigger, false),
      ...(condition ? wrap(`[${condition}]`, true) : []),
    ];
  });
}

/** A state with many edges is wider, so that they have room to meet it. */
export function nodeSize(node: GraphNode, edges: number): Size {
  if (node.kind === 'choice') return CHOICE_SIZE;

  if (node.kind === 'group') {
    const { width, height } = textSize(nodeLines(node));
    return { width: width + 8, height: height + 12 };
  }

  const width = Math.max(
    MIN_STATE_WIDTH,
    edges * WIDTH_PER_EDGE,
    node.label.length * LARGE_CHARACTER + 24,
  );
  return { width, height: STATE_HEIGHT };
}

export function textSize(lines: Line[]): Size {
  const longest = Math.max(...lines.map(({ text }) => text.length));

  return { width: longest * SMALL_CHARACTER + 6, height: lines.length * LINE_HEIGHT + 4 };
}

function wrap(text: string, isGuard: boolean, length = LABEL_LENGTH): Line[] {
  const wholeWords = new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S+`, 'g');

  return (text.match(wholeWords) ?? []).map((line) => ({ text: line, isGuard }));
}
