import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Dialog } from '@/components/ui/dialog';
import { Tabs } from '@/components/ui/tabs';
import { useSetup, type Scope, type Setup } from '../preferences';
import { reviewersAt } from '../reviewer-changes';
import { ScopeChoice } from '../scope-choice';
import { AcpPanel } from './acp-panel';
import { LimitsPanel } from './limits-panel';
import { PrimaryPanel } from './primary-panel';
import { ReviewersPanel } from './reviewers-panel';

const PANELS = {
  primary: PrimaryPanel,
  reviewers: ReviewersPanel,
  acp: AcpPanel,
  limits: LimitsPanel,
};

/** A terminal beside the window changes the settings with no event, and without hiding the tab. */
const ASK_EVERY_MS = 1000;

export default function AgentsDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      size="lg"
      title="Agents"
      description="Changes apply to later runs. Commands are set only in a terminal, never here."
      onClose={onClose}
    >
      <QueryView query={useSetup(ASK_EVERY_MS)}>{(setup) => <Settings setup={setup} />}</QueryView>
    </Dialog>
  );
}

function Settings({ setup }: { setup: Setup }): ReactNode {
  const [scope, setScope] = useState<Scope>('project');
  const [tab, setTab] = useState<keyof typeof PANELS>('primary');
  const Panel = PANELS[tab];
  useModelsFollow(setup);

  return (
    <>
      <ScopeChoice value={scope} onChange={setScope} />
      <Tabs
        label="Agent settings"
        value={tab}
        onChange={setTab}
        tabs={[
          { value: 'primary', label: 'Primary' },
          { value: 'reviewers', label: 'Reviewers', count: reviewersAt(setup, scope).length },
          { value: 'acp', label: 'Other agents' },
          { value: 'limits', label: 'Rounds and limits' },
        ]}
      >
        <div className="space-y-4">
          <Panel key={scope} setup={setup} scope={scope} />
        </div>
      </Tabs>
    </>
  );
}

/** Listing models may start a tool, so it is done again only when what they come from has changed. */
function useModelsFollow({ primary, globalPrimary, reviewers, modelSources }: Setup): void {
  const trpc = useTRPC();
  const queryClient = useQueryClient();

  useEffect(() => {
    void queryClient.invalidateQueries(trpc.settings.models.pathFilter(), { cancelRefetch: false });
  }, [queryClient, trpc, primary, globalPrimary, reviewers, modelSources]);
}
