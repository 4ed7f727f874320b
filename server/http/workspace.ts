import path from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type Context, type Next } from 'hono';

/** The export holds one page for all problems, which reads the number from the address. */
const PROBLEM_PAGE = /^\/problems\/\d+(?=$|\/|\.txt$)/;

/** Serves Next's static export from `folder`. */
export function workspace(folder: string): Hono {
  return new Hono()
    .use(async (c, next) => {
      await next();

      // Only these files have a digest in their name.
      const isImmutable = c.res.ok && c.req.path.startsWith('/_next/static/');
      c.header('Cache-Control', isImmutable ? 'max-age=31536000, immutable' : 'no-cache');
    })
    .get('*', dropRepeatedSuffix)
    .get('*', serveStatic({ root: folder, rewriteRequestPath: exportedFile }))
    .get('*', async (c, next) => {
      const page = await serveStatic({ root: folder, path: '404.html' })(c, next);
      return page && new Response(page.body, { status: 404, headers: page.headers });
    });
}

/**
 * When Next asks anew for a page's payload, because the server was stopped, it adds `.txt` a second
 * time. Only a redirect keeps that out of the address bar.
 */
async function dropRepeatedSuffix(c: Context, next: Next): Promise<Response | void> {
  const url = new URL(c.req.url);
  if (!url.pathname.endsWith('.txt.txt')) return next();

  url.pathname = url.pathname.slice(0, -'.txt'.length);
  return c.redirect(url);
}

function exportedFile(requestPath: string): string {
  const route = requestPath.replace(PROBLEM_PAGE, '/problems/0').replace(/\/$/, '') || '/index';
  return path.posix.extname(route) ? route : `${route}.html`;
}
