export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'info';

export const toneText: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  success: 'text-success',
  warning: 'text-warning',
  danger: 'text-danger',
  info: 'text-info',
};

export const toneSurface: Record<Tone, string> = {
  neutral: 'border-line bg-subtle',
  accent: 'border-accent-line bg-accent-soft',
  success: 'border-success-line bg-success-soft',
  warning: 'border-warning-line bg-warning-soft',
  danger: 'border-danger-line bg-danger-soft',
  info: 'border-info-line bg-info-soft',
};

export interface Label {
  label: string;
  tone: Tone;
}
