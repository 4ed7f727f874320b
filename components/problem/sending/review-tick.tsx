import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { listed } from '@/components/ui/format';

interface ReviewTickProps {
  reviewers: string[];
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function ReviewTick({ reviewers, ...tick }: ReviewTickProps): ReactNode {
  return (
    reviewers.length > 0 && (
      <Checkbox label={`Have ${listed(reviewers)} review the work`} {...tick} />
    )
  );
}
