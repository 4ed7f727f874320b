import { Plus, Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useSetup, type Setup } from '@/components/shell/setup/preferences';
import { SetupGuide } from '@/components/shell/setup/guide/setup-guide';
import { openDialog } from '@/components/shell/dialogs';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Section } from '@/components/ui/section';

/** Home while the ledger has no problem. */
export default function Welcome(): ReactNode {
  return <QueryView query={useSetup()}>{(setup) => <FirstSteps setup={setup} />}</QueryView>;
}

function FirstSteps({ setup }: { setup: Setup }): ReactNode {
  // The guide goes on to the choice of model after the primary has appeared in the settings.
  const [guiding, setGuiding] = useState(setup.primary === null);

  return (
    <>
      {guiding && (
        <Section
          title="Set up your primary agent"
          description="The primary investigates a problem and proposes a solution. You can save problems before you choose one."
        >
          <Card>
            <SetupGuide setup={setup} onDone={() => setGuiding(false)} />
          </Card>
        </Section>
      )}
      <EmptyState
        icon={Scale}
        title="Start with something you have to decide"
        className={guiding ? undefined : 'py-20'}
        actions={
          <Button
            variant={guiding ? 'secondary' : 'primary'}
            icon={Plus}
            onClick={() => openDialog('newProblem')}
          >
            Describe a problem
          </Button>
        }
      >
        An agent proposes, reviewers challenge it, and you rule. Nothing is built until you approve
        it.
      </EmptyState>
    </>
  );
}
