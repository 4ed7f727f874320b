import { createHash } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';

/** Enough for the pages that our own build writes, which are the only HTML that is served. */
const INLINE_SCRIPT = /<script\b[^>]*>(.*?)<\/script>/gs;

const FIXED_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};

export const securityHeaders: MiddlewareHandler = async (c, next) => {
  await next();

  const isPage = c.res.headers.get('Content-Type')?.startsWith('text/html');
  const html = isPage ? await c.res.clone().text() : '';
  const { headers } = c.res;

  headers.set('Content-Security-Policy', contentSecurityPolicy(html));
  for (const [name, value] of Object.entries(FIXED_HEADERS)) headers.set(name, value);
  if (!headers.has('Cache-Control')) headers.set('Cache-Control', 'no-store');
};

/** The page holds the person's key, so only the scripts that were built into it may run. */
function contentSecurityPolicy(html: string): string {
  const hashes = [...html.matchAll(INLINE_SCRIPT)]
    .map(([, script = '']) => script)
    .filter((script) => script !== '')
    .map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);

  return [
    "default-src 'self'",
    ["script-src 'self'", ...new Set(hashes)].join(' '),
    // Dialogs and toasts add their own style elements.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}
