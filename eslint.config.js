import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Server features, lowest first. Each may import only those before it. */
const features = [
  'store',
  'config',
  'backups',
  'agents',
  'checkpoints',
  'jobs',
  'problems',
  'reading',
  'debate',
  'worklogs',
  'memory',
  'search',
  'prompts',
  'rounds',
  'approval',
  'sending',
  'views',
  'telemetry',
  'bundles',
  'audit',
  'verify',
  'redaction',
  'retention',
  'sync',
  'updates',
  'transfer',
  'adr',
  'go-api',
  'ledger',
  'trpc',
  'http',
];

const tests = ['**/*.test.{ts,tsx}', 'e2e/**'];

function forbidImports(files, patterns) {
  return {
    files,
    ignores: [...tests, '**/*.cjs'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

const importDirections = [
  forbidImports(
    ['machines/**'],
    [
      {
        regex: '^(?!xstate(/graph)?$|zod$|\\.\\.?/)',
        message: 'Charts import only xstate and zod.',
      },
    ],
  ),
  ...features.map((feature, index) => {
    const later = [...features.slice(index + 1), 'testing', 'cli', 'app', 'components'];
    return forbidImports(
      [`server/${feature}/**`],
      [
        {
          regex: `^(@/(server/)?|(\\.\\./)+)(${later.join('|')})(/|$)`,
          message: `server/${feature} may import only the features listed before it.`,
        },
      ],
    );
  }),
  forbidImports(
    ['cli/**', 'mcp/**'],
    [
      {
        regex: '^@/server/ledger$',
        allowTypeImports: true,
        message: 'Use openProjectLedger, which notices a lost ledger and keeps backups.',
      },
    ],
  ),
  forbidImports(
    ['app/**', 'components/**'],
    [
      {
        regex: '^@/(server|cli)/',
        allowTypeImports: true,
        message: 'The browser may import the machines and the types of the router, nothing more.',
      },
    ],
  ),
];

export default defineConfig(
  globalIgnores(['.next', '.cache', 'out', 'dist', 'server/store/generated', 'next-env.d.ts']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: 'error',
    },
  },
  { files: tests, extends: [tseslint.configs.recommended] },
  { files: ['{app,components}/**'], extends: [reactHooks.configs.flat.recommended] },
  importDirections,
);
