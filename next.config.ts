import type { NextConfig } from 'next';

const config: NextConfig = {
  output: 'export',
  agentRules: false,
  devIndicators: false,
  // `npm test` checks the types, so a first `npm start` does not have to wait for that.
  typescript: { ignoreBuildErrors: true },
  experimental: { optimizePackageImports: ['radix-ui'] },
};

export default config;
