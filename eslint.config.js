import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noImportCircles } from './scripts/support/no-import-circles.mjs';

/** Server features, lowest first. Each may import only those before it. */
const features = [
  'store',
  'config',
  'backups',
  'agents',
  'checkpoints',
  'copies',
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
  'challenges',
  'usage-limits',
  'call-backs',
  'plugins',
  'conflicts',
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
  'long-work',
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
    ['server/reading/**'],
    [
      {
        regex: `^(@/(server/)?|(\\.\\./)+)(?!reading/|problems/quotes/types$)(${features.join('|')}|testing|cli|app|components)(/|$)|-ledger$|sqlite|prisma`,
        message: 'Readers are pure: they are given text, and never see the database.',
      },
    ],
  ),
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

/** Tombstones have one shape for good, and a work log's entries are rows, not events. */
const eventDataIsUpcast = {
  'no-restricted-syntax': [
    'error',
    {
      selector: `CallExpression[callee.name="fromJson"]:not([typeArguments.params.0.typeName.name=/^(Tombstone|Entry)Data$/]) > :matches([name="data"], [property.name="data"]),
        TemplateElement[value.raw=/data ->|json_extract\\([\\w.]*data/]`,
      message: 'A stored event may have an old shape. Read it with dataOf or toLoggedEvent.',
    },
  ],
};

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
  {
    plugins: { dlg: { rules: { 'no-import-circles': noImportCircles } } },
    ignores: tests,
    rules: { 'dlg/no-import-circles': 'error' },
  },
  { files: ['server/**'], ignores: [...tests, 'server/store/log.ts'], rules: eventDataIsUpcast },
);
