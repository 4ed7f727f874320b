import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { Dialog } from '@/components/ui/dialog';
import { Tabs } from '@/components/ui/tabs';
import { useSetup, type Scope, type Setup } from '../preferences';
import { reviewersAt } from '../reviewer-changes';
import { ScopeChoice } from '../scope-choice';
import { LimitsPanel } from './limits-panel';
import { PrimaryPanel } from './primary-panel';
import { ReviewersPanel } from './reviewers-panel';

const PANELS = { primary: PrimaryPanel, reviewers: ReviewersPanel, limits: LimitsPanel };

export default function AgentsDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      size="lg"
      title="Agents"
      description="Changes apply to later runs. Commands are set only in a terminal, never here."
      onClose={onClose}
    >
      <QueryView query={useSetup()}>{(setup) => <Settings setup={setup} />}</QueryView>
    </Dialog>
  );
}

function Settings({ setup }: { setup: Setup }): ReactNode {
  const [scope, setScope] = useState<Scope>('project');
  const [tab, setTab] = useState<keyof typeof PANELS>('primary');
  const Panel = PANELS[tab];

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
