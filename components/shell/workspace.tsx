'use client';

import type { ReactNode } from 'react';
import { HomePage } from '@/components/home/home-page';
import { ProblemPage } from '@/components/problem/problem-page';
import { ProblemTree } from '@/components/shell/tree/problem-tree';
import { AppFrame } from './app-frame';
import { useProblemId } from './navigation';
import { useOldLinks } from './old-links';
import { useResume } from './resume';
import { SectionLinks } from './section-links';
import { SectionPage, useSection } from './sections';
import { FooterActions, HeaderActions } from './workspace-actions';
import { WorkspaceDialogs } from './workspace-dialogs';

/** What every address renders: the place where the features fill the frame's slots. */
export function Workspace(): ReactNode {
  useOldLinks();

  return (
    <AppFrame
      headerActions={<HeaderActions />}
      tree={
        <>
          <SectionLinks />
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
      <OpenPage />
    </AppFrame>
  );
}

function OpenPage(): ReactNode {
  const problemId = useProblemId();
  const section = useSection();

  if (section) return <SectionPage section={section} />;
  return problemId === null ? <HomePage /> : <ProblemPage problemId={problemId} />;
}

/** A component of its own, so that it is inside the frame and outlives a change of problem. */
function Resume(): null {
  useResume();
  return null;
}
