import {
  Bot,
  CircleStop,
  Database,
  Inbox,
  Info,
  Monitor,
  Moon,
  Plus,
  Sun,
  Zap,
} from 'lucide-react';
import { ArrowRight, PanelTop, type LucideIcon } from 'lucide-react';
import { actionHref, TABS, type ProblemAction } from '@/components/problem/actions';
import type { ProblemSummary } from '@/components/problem/types';
import { openDialog } from '@/components/shell/dialogs';
import { navigate, problemHref } from '@/components/shell/navigation';
import { SECTIONS } from '@/components/shell/sections';

export interface PaletteCommand {
  label: string;
  icon: LucideIcon;
  /** Other words that find it. */
  keywords?: string;
  run: () => void;
}

interface OfferedAction {
  action: ProblemAction;
  label: string;
  /** Leaves out what would lead to no control. The ledger still decides what is allowed. */
  when?: (problem: ProblemSummary) => boolean;
}

const analysed = ({ roundState }: ProblemSummary): boolean => roundState !== 'new';
const stands = ({ state }: ProblemSummary): boolean => state !== 'superseded';
const stateIs =
  (...states: ProblemSummary['state'][]) =>
  ({ state }: ProblemSummary): boolean =>
    states.includes(state);

const PROBLEM_ACTIONS: OfferedAction[] = [
  { action: 'analyse', label: 'Analyse' },
  {
    action: 'answer',
    label: 'Answer the questions',
    when: ({ roundState }) => roundState === 'awaitingAnswers',
  },
  { action: 'review', label: 'Ask the reviewers', when: analysed },
  {
    action: 'place',
    label: 'Place the unclear words',
    when: ({ nextStep }) => nextStep === 'place',
  },
  { action: 'rule', label: 'Rule on a point', when: analysed },
  { action: 'finalise', label: 'Generate the final proposal', when: analysed },
  { action: 'addAlternative', label: 'Add an alternative' },
  { action: 'select', label: 'Select an alternative' },
  { action: 'approve', label: 'Approve the brief', when: stateIs('selected', 'staleApproval') },
  {
    action: 'reviewChanges',
    label: 'Review the newer proposal',
    when: ({ nextStep }) => nextStep === 'reviewChanges',
  },
  { action: 'send', label: 'Send for implementation', when: stateIs('approved', 'sent') },
  { action: 'implementation', label: 'See the implementation', when: stateIs('sending', 'sent') },
  { action: 'addNote', label: 'Add a note' },
  { action: 'edit', label: 'Edit the problem', when: stands },
  { action: 'defer', label: 'Defer the problem', when: stands },
  { action: 'chart', label: 'Show the state chart' },
  { action: 'delete', label: 'Delete the problem' },
];

export function problemCommands(problem: ProblemSummary): PaletteCommand[] {
  const tabs = TABS.map((tab) => ({
    label: `Go to ${tab.charAt(0).toUpperCase()}${tab.slice(1)}`,
    icon: PanelTop,
    keywords: 'tab',
    run: () => navigate(problemHref(problem.id, tab)),
  }));
  const actions = PROBLEM_ACTIONS.filter(({ when }) => when?.(problem) ?? true).map(
    ({ action, label }) => ({
      label,
      icon: ArrowRight,
      run: () => navigate(actionHref(problem.id, action)),
    }),
  );

  return [...tabs, ...actions];
}

export function workspaceCommands(setTheme: (theme: string) => void): PaletteCommand[] {
  return [
    {
      label: 'New problem',
      icon: Plus,
      keywords: 'create add',
      run: () => openDialog('newProblem'),
    },
    {
      label: 'Decide now',
      icon: Zap,
      keywords: 'new decision',
      run: () => openDialog('decideNow'),
    },
    { label: 'Go home', icon: Inbox, keywords: 'inbox', run: () => navigate('/') },
    ...SECTIONS.map(({ href, label, icon }) => ({
      label: `Go to ${label}`,
      icon,
      run: () => navigate(href),
    })),
    {
      label: 'Agents',
      icon: Bot,
      keywords: 'settings setup primary reviewers models limits',
      run: () => openDialog('agents'),
    },
    { label: 'Data', icon: Database, keywords: 'import export', run: () => openDialog('data') },
    {
      label: 'Cancel all jobs',
      icon: CircleStop,
      keywords: 'stop runs',
      run: () => openDialog('cancelAll'),
    },
    { label: 'Light theme', icon: Sun, run: () => setTheme('light') },
    { label: 'Dark theme', icon: Moon, run: () => setTheme('dark') },
    { label: 'System theme', icon: Monitor, run: () => setTheme('system') },
    { label: 'About', icon: Info, keywords: 'version updates', run: () => openDialog('about') },
  ];
}
