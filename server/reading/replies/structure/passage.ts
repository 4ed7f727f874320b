import type { Stance } from '@/machines/stance';
import type { Keyed } from '../keys';
import type { Line } from '../layout/line';

export type Role =
  | 'point'
  | 'concern'
  | 'summary'
  | 'solution'
  | 'open'
  /** A recap, praise, or a report of other views: harmless, unless it shows a sign of dissent. */
  | 'recap'
  /** A heading or lead-in. */
  | 'frame'
  /** Nothing in the reply's structure says what it is. */
  | 'loose';

/** A run of lines that say one thing. */
export interface Passage {
  role: Role;
  head: Line;
  body: Line[];
  /** The head's words after its label or keys. */
  opening: string;
  keyed?: Keyed;
  /** The frame that it stands directly under. */
  frame?: Passage;
  /** Of a frame: what stands under it, and the stance on the points that it lists. */
  holds?: Role;
  stance?: Stance;
}

export function linesOf({ head, body }: Passage): Line[] {
  return [head, ...body];
}
