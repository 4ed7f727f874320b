import type { ReactNode } from 'react';
import { choicesOf } from '@/components/problem/decisions/choices';
import type { Problem } from '@/components/problem/types';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import type { Approval } from './use-approval';

/** Which alternative, and what the person adds to it. */
export function ApprovalFields({
  problem,
  approval,
}: {
  problem: Problem;
  approval: Approval;
}): ReactNode {
  const { state, chosen, rationale, note, earlier, addenda, nothingToBuild, tick } = approval;
  const choices = choicesOf(problem);
  const isCarried = earlier?.isSameDecision;
  const isFrozen = state.hasTag('frozen');
  const asksWhy = isFrozen ? state.context.additions.choice : approval.choice;

  return (
    <fieldset disabled={isFrozen} className="min-w-0 space-y-2">
      {choices.length > 1 && (
        <div className="pb-2">
          <Field label="Alternative" hint={chosen.source}>
            <Select value={chosen.key} onChange={(event) => approval.pick(event.target.value)}>
              {choices.map(({ key, title }) => (
                <option key={key} value={key}>
                  {title}
                </option>
              ))}
            </Select>
          </Field>
        </div>
      )}
      {asksWhy && <DraftTextarea draft={rationale} label="Rationale" optional minRows={1} />}
      {earlier?.note && !isCarried && note.text !== earlier.note && (
        <Callout
          tone="neutral"
          title={`Your note on “${earlier.title}” is not carried over`}
          actions={
            !note.text && (
              <Button size="sm" onClick={() => note.setText(earlier.note)}>
                Use it here
              </Button>
            )
          }
        >
          <p className="whitespace-pre-wrap">{earlier.note}</p>
        </Callout>
      )}
      <DraftTextarea
        draft={note}
        label="Note"
        hint={
          isCarried && earlier.note && !note.unsaved ? 'From your earlier approval.' : undefined
        }
        placeholder="For the implementer"
        optional
        minRows={1}
      />
      {earlier?.addenda && (
        <Checkbox
          label={`Keep the addenda that you approved${isCarried ? '' : ` for “${earlier.title}”`}`}
          checked={addenda}
          onChange={(isTicked) => tick({ addenda: isTicked })}
        />
      )}
      <Checkbox
        label="Nothing to build"
        checked={nothingToBuild}
        onChange={(isTicked) => tick({ nothingToBuild: isTicked })}
      />
    </fieldset>
  );
}
