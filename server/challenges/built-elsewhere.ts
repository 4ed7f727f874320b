import type { ApprovalPreview } from '@/server/approval/approve';
import type { Dossier } from '@/server/debate/dossier';
import { planWithText } from '@/server/debate/plans';
import type { Rows } from '@/server/store/rows';
import { agentWaitingOn } from './waiting-agent';

/** Of what is selected. Null if it is for the implementer to build. */
export async function whereElseBuilt(
  db: Rows,
  dossier: Dossier,
): Promise<ApprovalPreview['builtElsewhere']> {
  const version = dossier.selected && planWithText(dossier, dossier.selected.description);
  if (!version) return null;
  if (version.body.plan?.isDiff) return 'diff';

  const isHeld = version.uid === dossier.latest?.uid && (await agentWaitingOn(db, dossier));
  return isHeld ? 'waitingAgent' : null;
}
