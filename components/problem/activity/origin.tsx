import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import type { Label } from '@/components/ui/tone';
import type { Authority } from '@/machines/chart';
import type { Channel } from '@/server/store/event';

export const AUTHORITY_LABELS: Record<Authority, Label> = {
  person: { label: 'Your authority', tone: 'accent' },
  agent: { label: 'An agent’s word', tone: 'neutral' },
  rule: { label: 'By a rule', tone: 'neutral' },
  timer: { label: 'By a timer', tone: 'neutral' },
  nobody: { label: 'No authority', tone: 'warning' },
  dlg: { label: 'As configured', tone: 'neutral' },
};

export const CHANNEL_LABELS: Record<Channel, string> = {
  web: 'in the workspace',
  api: 'through the API',
  cli: 'at the terminal',
  mcp: 'through MCP',
  job: 'in a job',
  import: 'by import',
};

interface OriginProps {
  actor: string;
  authority: Authority;
  channel: Channel;
  at: string;
}

/** Who acted, by which channel, when, and on what authority. */
export function Origin({ actor, authority, channel, at }: OriginProps): ReactNode {
  const { label, tone } = AUTHORITY_LABELS[authority];

  return (
    <span className="text-faint flex min-w-0 flex-wrap items-center gap-x-2 text-xs font-normal">
      <span className="min-w-0">
        <span className="text-muted font-medium">{actor}</span> {CHANNEL_LABELS[channel]} ·{' '}
        <RelativeTime at={at} />
      </span>{' '}
      <Badge tone={tone}>{label}</Badge>
    </span>
  );
}
