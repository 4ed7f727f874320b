import type { Scope, Setup } from '../preferences';

/** What each part of the Agents dialog is given. */
export interface PanelProps {
  setup: Setup;
  scope: Scope;
}
