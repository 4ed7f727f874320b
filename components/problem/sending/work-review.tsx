import type { ReactNode } from 'react';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { UnclearList } from '@/components/problem/reviews/unclear-list';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import { Badge } from '@/components/ui/badge';
import { Disclosure } from '@/components/ui/disclosure';
import { Markdown } from '@/components/ui/markdown';
import { AskForReview } from './ask-for-review';
import { Findings } from './findings';
import { SavedComment } from './line-comments';
import type { Sending, SendingProps } from './types';

export default function WorkReview({ problem, sending }: SendingProps): ReactNode {
  const { findings, unclear, comments, comparisons } = sending;
  const open = useOpenDialog();
  const job = problem.activeJobs.find(({ kind }) => kind === 'compare');

  return (
    <div className="space-y-3">
      <Reviewers reviews={sending.reviews} />
      {findings.length > 0 && <Findings findings={findings} />}
      {unclear.length > 0 && (
        <UnclearList
          passages={unclear}
          board={problem.board}
          authorOf={({ reviewer }) => reviewer}
          linkTo={({ replyId, line }) => (
            <button
              type="button"
              className="link text-xs"
              onClick={() => open({ kind: 'reply', replyId, line })}
            >
              Line {line} of the review
            </button>
          )}
        />
      )}
      {comments.map((comment) => (
        <SavedComment key={comment.id} sendingId={sending.id} comment={comment} />
      ))}
      {comparisons.map(({ reviewer, answer, truncated, createdAt }) => (
        <Disclosure
          key={createdAt}
          title={`Comparison by ${reviewer}`}
          meta={truncated && 'Cut short'}
        >
          <Markdown text={answer} />
        </Disclosure>
      ))}
      {job ? <JobPanel jobId={job.id} /> : <AskForReview problem={problem} sending={sending} />}
    </div>
  );
}

function Reviewers({ reviews }: Pick<Sending, 'reviews'>): ReactNode {
  const open = useOpenDialog();
  if (reviews.length === 0)
    return <p className="text-muted text-sm">No reviewer has read this work.</p>;

  return (
    <ul aria-label="Reviews of the work" className="space-y-1 text-sm">
      {reviews.map(({ reviewer, replyId, failure, summary }) => (
        <li key={reviewer} className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{reviewer}</span>
          <Badge tone={failure === null ? 'neutral' : 'warning'}>
            {failure === null ? 'Reviewed' : 'Not reviewed'}
          </Badge>
          {failure && <span className="text-muted">{failure}</span>}
          {replyId && (
            <button type="button" className="link" onClick={() => open({ kind: 'reply', replyId })}>
              Read the {failure === null ? 'review' : 'reply'}
            </button>
          )}
          {summary && <p className="text-muted basis-full wrap-anywhere">{summary}</p>}
        </li>
      ))}
    </ul>
  );
}
