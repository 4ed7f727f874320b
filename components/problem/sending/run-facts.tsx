import type { ReactNode } from 'react';
import { ModelPicker } from '@/components/shell/setup/model-picker';
import { CopyableCode } from '@/components/ui/fix-text';
import { formatBytes, plural } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import { describeHead } from './labels';
import type { Arrangements } from './types';

type Protection = NonNullable<Arrangements['protection']>;

/** Undefined stands for the default. */
export interface AgentChoice {
  agent?: string;
  model?: string;
}

interface RunFactsProps {
  preview: Arrangements;
  choice: AgentChoice;
  onChoose: (choice: AgentChoice) => void;
  /** Further choices, beneath the implementer. */
  children: ReactNode;
}

/** Who will work where, with what powers, and what can be taken back. */
export function RunFacts(props: RunFactsProps): ReactNode {
  const { workdir, copy, protection, checks, commands } = props.preview;
  const head = describeHead(props.preview.head);

  return (
    <dl className="space-y-3 text-sm">
      <Fact name="Implementer">
        <AgentFacts {...props} />
        {props.children}
      </Fact>
      <Fact name="Working directory">
        <span className="text-muted font-mono text-xs wrap-anywhere">{workdir}</span>
        {head && <p className="text-muted">On {head}</p>}
      </Fact>
      {copy && (
        <Fact name="Private copy">
          <CopyFacts copy={copy} commands={commands} />
        </Fact>
      )}
      {!copy && protection?.canCheckpoint && (
        <Fact name="In place">
          <Coverage protection={protection} />
        </Fact>
      )}
      <Fact name="Checks afterwards">
        {checks.length === 0 && <span className="text-muted">None are set</span>}
        {checks.map((check, index) => (
          <p key={index} className="text-muted font-mono text-xs/5 wrap-anywhere">
            {check}
          </p>
        ))}
      </Fact>
    </dl>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="font-medium">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function AgentFacts({ preview, choice, onChoose }: RunFactsProps): ReactNode {
  const { implementers, problems, commands } = preview;
  const agent = implementers.find(({ name }) => name === choice.agent) ?? implementers[0];
  if (!agent) return 'No agent is set up to implement. Copy the brief into the tool that you use.';

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2">
        {implementers.length === 1 ? (
          agent.name
        ) : (
          <Select
            aria-label="Implementer"
            value={agent.name}
            onChange={(event) => onChoose({ agent: event.target.value })}
          >
            {implementers.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
        {agent.isPrimary && (
          <ModelPicker
            stage="implement"
            value={choice.model}
            onChange={(model) => onChoose({ ...choice, model })}
          />
        )}
      </div>
      <p className="text-muted">{powersOf(agent.mayRunCommands)}</p>
      {implementers.length === 1 && problems.some(({ triedBefore }) => triedBefore) && (
        <p className="text-muted">
          To try another agent, add it in a terminal:{' '}
          <CopyableCode text={commands.addImplementer} />
        </p>
      )}
    </>
  );
}

function powersOf(mayRunCommands: boolean | null): string {
  if (mayRunCommands === null) return 'It edits files. Assume that it can also run commands.';
  return mayRunCommands
    ? 'It edits files, and can run commands.'
    : 'It edits files, and is not set up to run commands.';
}

function CopyFacts({
  copy,
  commands,
}: {
  copy: NonNullable<Arrangements['copy']>;
  commands: Arrangements['commands'];
}): ReactNode {
  const { size, excludes, setupCommand } = copy;

  return (
    <>
      <p className="text-muted">
        You can keep coding. The agent’s work is merged into your files when it has finished.
      </p>
      {size && (
        <p className="text-muted">
          This first time, {plural(size.files, 'file')} ({formatBytes(size.bytes)}) are copied. To
          leave some out: <CopyableCode text={commands.exclude} />
        </p>
      )}
      {excludes.length > 0 && (
        <p className="text-muted wrap-anywhere">Left out: {excludes.join(', ')}</p>
      )}
      {setupCommand && (
        <p className="text-muted">
          Set up with <code className="inline-code">{setupCommand}</code>
        </p>
      )}
    </>
  );
}

function Coverage({ protection }: { protection: Protection & { canCheckpoint: true } }): ReactNode {
  const { fileCount, ignored, oversized, unreadable } = protection;
  const gaps = Object.entries({ ignored, oversized, unreadable }).filter(
    ([, gap]) => gap.count > 0,
  );

  return (
    <>
      <p>It works in your own files, so your edits meanwhile cannot be told from the agent’s.</p>
      <p className="text-muted">A checkpoint covers {plural(fileCount, 'file')}.</p>
      <p className="text-muted">Not covered: commits, and anything outside this folder.</p>
      {gaps.map(([kind, { count, examples }]) => (
        <p key={kind} className="text-muted">
          Also not covered, {plural(count, `${kind} path`)}:{' '}
          <span className="font-mono text-xs wrap-anywhere">
            {examples.join(', ')}
            {count > examples.length && ', …'}
          </span>
        </p>
      ))}
    </>
  );
}
