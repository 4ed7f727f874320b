import { useMemo, type ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { countHidden } from '@/components/ui/hidden-characters';
import { InlineCode } from '@/components/ui/inline-code';
import { Markdown } from '@/components/ui/markdown';
import { HiddenCharactersNotice, MarkedText } from '@/components/ui/marked-text';
import { BRIEF_HEADINGS } from '@/machines/brief-headings';
import { sectionsOf, type BriefSection, type Passage } from './brief-sections';
import { BriefText } from './brief-text';

/** With the decision, these say what is to be built. */
const CALLS: string[] = [BRIEF_HEADINGS.rulings, BRIEF_HEADINGS.comments, BRIEF_HEADINGS.addendum];

/** Markdown would make the same bullet of its plus and its minus. */
const DIFF = /^(?:diff --git |@@ -\d)/m;

interface RenderedBriefProps {
  brief: string;
  digest: string;
  /** For several briefs, or one that this ledger did not write. */
  exactOnly?: boolean;
  /** What is still open, which comes after the rulings. */
  children?: ReactNode;
}

/** The decision and the rulings, made easy to read, and then the whole brief as it is. */
export function RenderedBrief({ exactOnly, children, ...exact }: RenderedBriefProps): ReactNode {
  const { brief } = exact;
  const sections = useMemo(() => sectionsOf(brief), [brief]);
  const hasHidden = useMemo(() => countHidden(brief) > 0, [brief]);
  const decision = sections.find(({ heading }) => heading === BRIEF_HEADINGS.decision);
  const [title, ...body] = decision?.passages ?? [];

  if (exactOnly || !title?.text) {
    return (
      <>
        {children}
        <BriefText {...exact} />
      </>
    );
  }

  // A brief says nothing twice, so a description that repeats the problem is only there.
  const wanted = body[0]?.label === '' ? CALLS : [BRIEF_HEADINGS.problem, ...CALLS];
  const shown = sections.filter(({ heading }) => wanted.includes(heading));
  const others = sections.filter((each) => each !== decision && !shown.includes(each));

  return (
    <>
      <HiddenCharactersNotice text={brief} />
      <div role="group" aria-label="The decision" className="space-y-3">
        <h3 className="text-xl font-semibold">
          <Words text={title.text} />
        </h3>
        <Passages passages={body} />
      </div>
      {shown.map((section, index) => (
        <RenderedSection key={index} {...section} />
      ))}
      {children}
      <div className="border-t pt-3">
        <Disclosure key={String(hasHidden)} title="Exact text" defaultOpen={hasHidden}>
          <BriefText {...exact} />
        </Disclosure>
        <p className="text-faint mt-1 text-xs">
          Also in it: {others.map(({ heading }) => toThePerson(heading)).join(' · ')}
        </p>
      </div>
    </>
  );
}

function RenderedSection({ heading, passages }: BriefSection): ReactNode {
  const name = toThePerson(heading);

  return (
    <div role="group" aria-label={name} className="space-y-3 border-t pt-4">
      <h3 className="text-base font-semibold">{name}</h3>
      <Passages passages={passages} />
    </div>
  );
}

function Passages({ passages }: { passages: Passage[] }): ReactNode {
  return passages.map(({ label, text }, index) => (
    <div key={index} className="space-y-0.5 text-sm">
      {label && (
        <p className={text === undefined ? 'text-muted' : 'text-muted text-xs font-medium'}>
          <Words text={toThePerson(label)} />
        </p>
      )}
      {text && DIFF.test(text) ? (
        <pre className="bg-subtle rounded-md border px-3 py-2 text-xs/5 wrap-anywhere whitespace-pre-wrap">
          <MarkedText text={text} />
        </pre>
      ) : (
        text && <Markdown exact text={text} />
      )}
    </div>
  ));
}

function Words({ text }: { text: string }): ReactNode {
  return (
    <InlineCode
      text={text}
      draw={(start, end) => <MarkedText key={`text ${start}`} text={text.slice(start, end)} />}
    />
  );
}

/** A brief speaks to the implementer, of "the developer". */
function toThePerson(label: string): string {
  return label
    .replace(/^Your/, 'The implementer’s')
    .replace(/^The developer’s/, 'Your')
    .replace(/^The developer (add|comment)s/, 'You $1')
    .replace(
      /^\[(\w+)\] "((?:[^"\\]|\\.)*)"/,
      (_, key: string, topic: string) => `${key} · ${topic.replaceAll('\\"', '"')}`,
    );
}
