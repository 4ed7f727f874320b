import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { copyText } from '@/components/ui/copy-text';
import { toastSuccess } from '@/components/ui/toast';
import { NoCheckpoint } from './no-checkpoint';
import { ReviewTick } from './review-tick';
import { RunFacts, type AgentChoice } from './run-facts';
import type { Arrangements } from './types';

const INLINE = { meta: { inlineError: true } };

/** To an agent, or by hand through the clipboard. */
export type Way = 'send' | 'copy';

export type Dispatch = (digest: string) => Promise<unknown>;

export interface Sender {
  isLoaded: boolean;
  /** Who would implement. With nobody, the brief goes by hand. */
  agent: string | undefined;
  mayStart: boolean;
  /** What has to be agreed to first, if anything. */
  consent: ReactNode;
  /** Who builds it and where, with the choices. */
  facts: ReactNode;
  /** Call it in the click itself, for the clipboard's sake. Nothing is sent until its result is called. */
  prepare: (way: Way) => Dispatch;
}

/** The choices of a sending, for any dialog that ends in one. */
export function useSender(problemIds: number[], preview: Arrangements | null | undefined): Sender {
  const { sending } = useTRPC();
  const send = useMutation(sending.send.mutationOptions(INLINE));
  const copyBrief = useMutation(sending.copyBrief.mutationOptions(INLINE));

  const [choice, setChoice] = useState<AgentChoice>({});
  const [wantsReview, setWantsReview] = useState(true);
  const [acceptNoRevert, setAcceptNoRevert] = useState(false);

  const agent = choice.agent ?? preview?.implementers[0]?.name;
  const review = wantsReview && Boolean(preview?.reviewers.length);
  const request = { problemIds, acceptNoRevert };

  function prepareCopy(): Dispatch {
    let deliver: (text: Promise<string>) => void;
    const copying = copyText(new Promise((resolve) => (deliver = resolve)));

    return async (digest) => {
      deliver(copyBrief.mutateAsync({ ...request, digest }).then(({ text }) => text));
      const { copied } = await copying;
      if (copied) toastSuccess('Brief copied', 'Mark it as sent when the work is done.');
      else toastSuccess('Ready to send by hand', 'The browser did not copy it. Use “Copy again”.');
    };
  }

  return {
    isLoaded: Boolean(preview),
    agent,
    mayStart: Boolean(preview) && (preview?.protection?.canCheckpoint !== false || acceptNoRevert),
    consent: preview && (
      <NoCheckpoint preview={preview} accepted={acceptNoRevert} onAccept={setAcceptNoRevert} />
    ),
    facts: preview && (
      <RunFacts preview={preview} choice={choice} onChoose={setChoice}>
        {agent && (
          <ReviewTick
            reviewers={preview.reviewers}
            checked={wantsReview}
            onChange={setWantsReview}
          />
        )}
      </RunFacts>
    ),
    prepare: (way) =>
      way === 'copy'
        ? prepareCopy()
        : (digest) => send.mutateAsync({ ...request, digest, agent, model: choice.model, review }),
  };
}
