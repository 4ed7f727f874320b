import { createContext, use } from 'react';
import type { RouterOutputs } from './trpc';

export type LedgerInfo = RouterOutputs['ledger']['info'];

export const LedgerInfoContext = createContext<LedgerInfo | null>(null);

/** Always loaded inside the frame, which renders its contents only once it has this. */
export function useLedgerInfo(): LedgerInfo {
  const info = use(LedgerInfoContext);
  if (!info) throw new Error('useLedgerInfo needs an AppFrame above it.');

  return info;
}
