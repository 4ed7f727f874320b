import { useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SetupGuide } from '../guide/setup-guide';
import type { Setup } from '../preferences';
import { Warnings } from '../warnings';
import { DefaultModels } from './default-models';
import { InheritButton } from './inherit-button';
import type { PanelProps } from './panel';

export function PrimaryPanel({ setup, scope }: PanelProps): ReactNode {
  const primary = scope === 'project' ? setup.primary : setup.globalPrimary;
  // A guide that the person has not begun gives way to a primary that is set in a terminal.
  const [guiding, setGuiding] = useState(false);
  const leaveGuide = (): void => setGuiding(false);

  if (guiding || !primary) {
    return (
      <SetupGuide
        setup={setup}
        scope={scope}
        onStep={() => setGuiding(true)}
        onDone={leaveGuide}
        onCancel={primary ? leaveGuide : undefined}
      />
    );
  }

  const inUse = scope === 'project' || setup.primarySource === 'global';
  const { defaultAnalyseModel, defaultImplementModel } = setup.preferences.project;
  const overrides =
    setup.primarySource === 'project' || defaultAnalyseModel || defaultImplementModel;

  return (
    <>
      <Card
        title={setup.tools.find(({ tool }) => tool === primary.name)?.label ?? primary.name}
        meta={<Badge>{sourceOf({ setup, scope })}</Badge>}
        actions={
          <Button size="sm" onClick={() => setGuiding(true)}>
            Change primary
          </Button>
        }
      >
        {primary.kind === 'chat' ? (
          <p className="text-muted text-sm">
            A chat window: you copy each prompt to it, and paste its answer back.
          </p>
        ) : (
          inUse && <Commands setup={setup} />
        )}
      </Card>
      {inUse && (
        <Warnings
          warnings={setup.warnings.filter(({ subject }) => !subject.startsWith('Reviewer'))}
        />
      )}
      {primary.kind === 'command' && (
        <DefaultModels key={primary.name} setup={setup} scope={scope} />
      )}
      {scope === 'project' && overrides && setup.globalPrimary && <InheritButton group="primary" />}
    </>
  );
}

function sourceOf({ setup, scope }: PanelProps): string {
  if (setup.primarySource === 'global') return 'Global default';
  return scope === 'project' ? 'Set for this project' : 'Overridden in this project';
}

function Commands({ setup }: { setup: Setup }): ReactNode {
  const { primary, workdir, mayRunCommands, checks, notifyCommand } = setup;
  const code = (text: string): ReactNode => (
    <code key={text} className="block text-xs/5 wrap-anywhere">
      {text}
    </code>
  );

  return (
    <dl className="[&>dt]:text-faint grid grid-cols-1 gap-x-6 text-sm sm:grid-cols-[auto_minmax(0,1fr)] sm:gap-y-2 max-sm:[&>dt:not(:first-child)]:mt-2">
      <dt>Analyses with</dt>
      <dd>{code(primary?.command ?? '')}</dd>
      <dt>Implements with</dt>
      <dd>{primary?.implementCommand ? code(primary.implementCommand) : 'Not set'}</dd>
      <dt>May run commands</dt>
      <dd>
        {mayRunCommands === null && "That depends on the tool's own settings"}
        {mayRunCommands === true && 'Yes, while it implements'}
        {mayRunCommands === false && 'No, it only edits files'}
      </dd>
      <dt>Works in</dt>
      <dd>{code(workdir)}</dd>
      <dt>Checks afterwards</dt>
      <dd>{checks.length > 0 ? checks.map(code) : 'None'}</dd>
      <dt>Calls you back with</dt>
      <dd>{notifyCommand ? code(notifyCommand) : 'No command'}</dd>
    </dl>
  );
}
