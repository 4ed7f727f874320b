'use client';

import type { ReactNode } from 'react';
import { AppFrame } from './app-frame';

/** What every address renders: the place where the features fill the frame's slots. */
export function Workspace(): ReactNode {
  return <AppFrame />;
}
