import { openDialog } from '@/components/shell/dialogs';

export function openAgents(): void {
  openDialog('agents');
}
