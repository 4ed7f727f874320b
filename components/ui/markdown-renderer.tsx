import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { MarkedText } from './marked-text';
import { showEverything } from './show-everything';
import { markHidden, spellOut } from './spell-out';

const ALLOWED_LINK = /^(https?:\/\/|mailto:|#)/i;

const components: Components = {
  a({ href, id, children }) {
    if (!href) return children;

    const target = href.startsWith('#') ? undefined : '_blank';
    return (
      <a id={id} href={href} title={href} target={target} rel="noopener noreferrer">
        {children}
      </a>
    );
  },
  // The page has its own.
  h1: 'h2',
  img: ({ alt }) => <span className="text-faint">{alt ? `[Image: ${alt}]` : '[Image]'}</span>,
  input: ({ checked }) => (
    <input type="checkbox" disabled checked={checked} aria-label={checked ? 'Done' : 'Not done'} />
  ),
  mark: ({ children }) => typeof children === 'string' && <MarkedText text={children} />,
  // These two scroll sideways, which the keyboard can do only if they take the focus.
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
};

/** Loaded on demand by `Markdown`. Without a plugin for it, raw HTML is rendered as text. */
export default function MarkdownRenderer({
  text,
  exact,
}: {
  text: string;
  exact?: boolean;
}): ReactNode {
  return (
    <ReactMarkdown
      remarkPlugins={exact ? [remarkGfm, spellOut, showEverything] : [remarkGfm, showEverything]}
      rehypePlugins={exact ? [markHidden] : []}
      components={components}
      urlTransform={keepIfSafe}
    >
      {text}
    </ReactMarkdown>
  );
}

function keepIfSafe(url: string): string | undefined {
  // Following a sign-in link would replace the person's key.
  return ALLOWED_LINK.test(url) && !url.includes('#key=') ? url : undefined;
}
