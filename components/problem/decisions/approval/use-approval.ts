import { useMutation } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { EventFromLogic, SnapshotFrom } from 'xstate';
import { useTRPC, useTRPCClient } from '@/components/api/trpc';
import { choicesOf, type Choice } from '@/components/problem/decisions/choices';
import type { Problem } from '@/components/problem/types';
import { useDraft, type Draft } from '@/components/shell/drafts/use-draft';
import {
  approvalMachine,
  type ApprovalServices,
  type Preview,
  type Selecting,
} from './approval-machine';
import { useSupersession, type Supersession } from './supersede-offer';

type Ticks = Record<'addenda' | 'nothingToBuild', boolean>;

/** What the person is about to approve, on what terms, and how far that has got. */
export interface Approval extends Ticks {
  state: SnapshotFrom<typeof approvalMachine>;
  send: (event: EventFromLogic<typeof approvalMachine>) => void;
  chosen: Choice;
  pick: (key: string) => void;
  /** Undefined when the selection that stands is what is being approved. */
  choice: Selecting | undefined;
  rationale: Draft;
  note: Draft;
  earlier: Preview['earlierApproval'];
  supersession: Supersession;
  tick: (ticks: Partial<Ticks>) => void;
}

export function useApproval(problem: Problem, due: Choice, initialChoice?: string): Approval {
  const [key, setKey] = usePicked(problem, initialChoice);
  const chosen = choicesOf(problem).find((each) => each.key === key) ?? due;
  const stands =
    chosen.selected && (key === undefined || problem.takes.includes('problem.approved'));
  const rationale = useDraft(problem.id, 'rationale', 'Why you selected it');
  const choice = stands ? undefined : selecting(chosen, rationale.text);

  // It follows the preview and not the page, where approving ends it.
  const [earlier, setEarlier] = useState(stands ? problem.earlierApproval : null);
  const carried = earlier?.isSameDecision ? earlier : null;
  const note = useDraft(problem.id, 'approval-note', 'Note on approving', carried?.note);
  const [ticks, setTicks] = useState<Partial<Ticks>>({});
  const addenda = ticks.addenda ?? carried?.addenda ?? false;
  const nothingToBuild = ticks.nothingToBuild ?? carried?.nothingToBuild ?? false;

  const additions = { choice, note: note.text, addenda };
  const services = useApprovalServices(problem.id);
  const [state, send] = useMachine(approvalMachine, { input: { services, additions } });
  const { shown } = state.context;
  const supersession = useSupersession(shown?.preview.opposed);

  if (shown && JSON.stringify(shown.preview.earlierApproval) !== JSON.stringify(earlier)) {
    setEarlier(shown.preview.earlierApproval);
    // To have unticked the old terms says nothing of the new ones.
    setTicks(Object.fromEntries(Object.entries(ticks).filter(([, isTicked]) => isTicked)));
  }

  // After every render, since the machine does not hear it while it approves.
  useEffect(() => {
    const event = { type: 'added', additions } as const;
    if (!state.hasTag('frozen') && state.can(event)) send(event);
  });
  useEffect(() => send({ type: 'ledgerChanged' }), [send, problem]);

  const isApproved = state.hasTag('approved');
  const clearDrafts = useEffectEvent(() => {
    note.markSaved();
    if (shown?.additions.choice) rationale.markSaved();
  });
  useEffect(() => {
    if (isApproved) clearDrafts();
  }, [isApproved]);

  return {
    state,
    send,
    chosen,
    pick(picked) {
      setKey(picked);
      send({ type: 'picked' });
    },
    choice,
    rationale,
    note,
    earlier,
    addenda,
    nothingToBuild,
    supersession,
    tick: (changed) => setTicks({ ...ticks, ...changed }),
  };
}

/** A selection made meanwhile, such as of a rewritten proposal, takes the place of the one picked. */
function usePicked(
  { decision }: Problem,
  initial: string | undefined,
): [string | undefined, (key: string) => void] {
  const { selectionId } = decision;
  const [picked, setPicked] = useState({ key: initial, selectionId });

  return [
    picked.selectionId === selectionId ? picked.key : undefined,
    (key) => setPicked({ key, selectionId }),
  ];
}

function selecting(chosen: Choice, rationale: string): Selecting {
  return 'alternative' in chosen
    ? { alternativeId: chosen.alternative.id, rationale }
    : { analysisId: chosen.analysisId, option: chosen.option, rationale };
}

function useApprovalServices(problemId: number): ApprovalServices {
  const client = useTRPCClient();
  const { mutateAsync } = useMutation(
    useTRPC().decisions.approve.mutationOptions({ meta: { inlineError: true } }),
  );

  return {
    preview: (additions) => client.decisions.previewApproval.query({ problemId, ...additions }),
    approve: (approving) => mutateAsync({ problemId, ...approving }),
  };
}
