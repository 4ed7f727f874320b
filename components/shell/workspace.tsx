'use client';

import type { ReactNode } from 'react';
import { HomePage } from '@/components/home/home-page';
import { ProblemPage } from '@/components/problem/problem-page';
import { ProblemTree } from '@/components/tree/problem-tree';
import { AppFrame } from './app-frame';
import { useProblemId } from './navigation';
import { useOldLinks } from './old-links';
import { useResume } from './resume';
import { FooterActions, HeaderActions, HomeLink } from './workspace-actions';
import { WorkspaceDialogs } from './workspace-dialogs';

/** What every address renders: the place where the features fill the frame's slots. */
export function Workspace(): ReactNode {
  const problemId = useProblemId();
  useOldLinks();

  return (
    <AppFrame
      headerActions={<HeaderActions />}
      tree={
        <>
          <HomeLink />
          <ProblemTree />
        </>
      }
      footerActions={<FooterActions />}
      overlays={
        <>
          <WorkspaceDialogs />
          <Resume />
        </>
      }
    >
      {problemId === null ? <HomePage /> : <ProblemPage problemId={problemId} />}
    </AppFrame>
  );
}

/** A component of its own, so that it is inside the frame and outlives a change of problem. */
function Resume(): null {
  useResume();
  return null;
}
