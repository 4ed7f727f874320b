import type { Fault } from '../support/checks';
import type { Trial } from '../support/trial';

export const ANY_STEP = /^/;
export const CLOSED = /ledger\.sqlite: CLOSE/;
export const EXIT = /^exit/;
export const AGENT_STARTS = /^start (?!git |ps )/;

/** Something long that a command does, and that a kill can cut short. */
export interface Operation {
  /** In order, each with the step of the trace that begins it. */
  phases: Record<string, RegExp>;
  /** The first step that is no longer part of it. */
  end: RegExp;
  /** A kill may leave no ledger. Commands must then say so, and the writes be back after recovery. */
  setsLedgerAside?: boolean;
  prepare: (trial: Trial) => Promise<Prepared>;
}

export interface Prepared {
  command: string[];
  input?: string;
  /** For a server, which is stopped once this holds. */
  isOver?: () => boolean;
  /** What somebody else runs at the same moment in a crowded case, and why that may be refused. */
  rival?: { command: string[]; refusal: RegExp };
  /** Checks what the kill left, does what a user would do next, and checks that it is then complete. */
  recover: (fault: Fault) => Promise<void>;
}
