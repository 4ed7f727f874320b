import { useState, type ReactNode } from 'react';
import { AlternativeDialog } from '@/components/problem/decisions/alternative-dialog';
import type { Choice } from '@/components/problem/decisions/choices';
import { PrimaryAction } from '@/components/problem/primary/primary-action';
import type { Problem } from '@/components/problem/types';
import { Button } from '@/components/ui/button';

export function WaysToRewrite({
  problem,
  chosen,
  wasAskedAgain,
}: {
  problem: Problem;
  chosen: Choice;
  wasAskedAgain: boolean;
}): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const saved = 'alternative' in chosen ? chosen.alternative : undefined;
  const isThePrimarys = !saved || saved.origin === 'analysis' || saved.origin === 'final';

  return (
    <>
      {isThePrimarys && !wasAskedAgain && (
        <PrimaryAction problem={problem} stage="finalise" label="Have it rewritten" size="sm" />
      )}
      {saved && (
        <Button size="sm" onClick={() => setEditing(true)}>
          Edit it yourself
        </Button>
      )}
      {isEditing && (
        <AlternativeDialog
          problem={problem}
          alternative={saved}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}
