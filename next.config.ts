import type { NextConfig } from 'next';

/** Set by `npm run dev`, where Next serves the pages and a real server answers the rest. */
const api = process.env.DLG_DEV_API;

const development: NextConfig = {
  // Compression would hold back the stream of changes.
  compress: false,
  rewrites: () => [
    {
      source: '/:path((?:trpc|api|data)/.*)',
      destination: `${api}/:path`,
      // The server will see its own name as the host, so it cannot stop DNS rebinding itself.
      has: [{ type: 'host', value: '(?:127\\.0\\.0\\.1|localhost)' }],
    },
  ],
};

const config: NextConfig = {
  ...(api ? development : { output: 'export' }),
  agentRules: false,
  devIndicators: false,
  // `npm test` checks the types, so a first `npm start` does not have to wait for that.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    optimizePackageImports: ['radix-ui'],
    // While the server is stopped a link waits for it. Otherwise Next would load the address as a
    // document, and the browser's error page would replace the workspace.
    useOffline: true,
    // The pages hold no data, so one that was fetched stays good.
    staleTimes: { static: 365 * 24 * 60 * 60 },
    // Neither an import nor a slow request is cut short on its way through the rewrite.
    proxyClientMaxBodySize: '1gb',
    proxyTimeout: 60 * 60 * 1000,
  },
};

export default config;
