import type { Stance } from '@/machines/stance';
import type { Keyed } from '../keys';
import type { Line } from '../layout/line';
import type { Section } from './sections';

/** What a reply says about one or more points: the line that names them, and the lines below. */
export interface Passage {
  keyed: Keyed;
  line: Line;
  body: Line[];
  /** The stance of the heading under which it is listed. */
  group: Stance | null;
}

export interface Parts {
  passages: Passage[];
  sections: Section[];
  /** The reviewer's own lines, each with the point that it stands under. */
  own: { line: Line; key: string | null }[];
}
