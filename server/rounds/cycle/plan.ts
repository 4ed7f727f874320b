import type { CycleContext } from '@/machines/cycle/context';
import type { Agent } from '@/server/agents/types';
import type { Settings } from '@/server/config/settings';

/** A job of automatic rounds. Its agents and settings are fixed when it is asked for. */
export interface Cycle {
  problem: { uid: string; number: number };
  settings: Settings;
  /** Null if it works by copy and paste, or there is none. Then only reviewers are run. */
  primary: Agent | null;
  runners: Agent[];
  /** As the person named it, to be resolved again when the rounds go on in another job. */
  model?: string;
  /** The reviewer whose runner takes the primary's turns, until these rounds are over. */
  standIn?: string;
  opening: (Pick<CycleContext, 'rounds' | 'until'> & { proposes: boolean }) | { unasked: boolean };
}
