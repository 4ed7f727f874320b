import path from 'node:path';
import ignore from 'ignore';

/** One expression, since every name in a tree is tried. */
const SECRET = new RegExp(
  [
    /\.env[.-].*|\.envrc|\.dev\.vars|.*\.(?:env|tfvars|tfstate.*)/,
    /.*\.(?:pem|key|p12|pfx|jks|keystore|ppk)|id_(?:rsa|dsa|ecdsa|ed25519)/,
    /\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials)|credentials/,
    /(?:secrets?|.*\.secrets|.*credentials|.*service-account.*)\.(?:json|ya?ml|toml|ini|txt|properties)/,
  ]
    .map(({ source }) => `^(?:${source})$`)
    .join('|'),
  'i',
);
const TEMPLATE = /\.(?:example|sample|template|dist|d\.ts)$/i;

/** Each lock file, with the command that installs what it names. */
const INSTALLERS = new Map([
  ['package-lock.json', 'npm install'],
  ['npm-shrinkwrap.json', 'npm install'],
  ['pnpm-lock.yaml', 'pnpm install'],
  ['yarn.lock', 'yarn install'],
  ['bun.lock', 'bun install'],
  ['bun.lockb', 'bun install'],
  ['uv.lock', 'uv sync'],
  ['poetry.lock', 'poetry install'],
  ['Pipfile.lock', 'pipenv sync'],
  ['Gemfile.lock', 'bundle install'],
  ['composer.lock', 'composer install'],
  ['mix.lock', 'mix deps.get'],
]);

export const INSTALLED = ['node_modules', '__pycache__', '.venv'];

const GENERATED = ignore().add([
  ...INSTALLERS.keys(),
  ...INSTALLED,
  ...['*.lock', '*.lockfile', 'go.sum', 'packages.lock.json', 'Package.resolved'],
  ...['*.min.js', '*.min.css', '*.js.map', '*.css.map', '*.tsbuildinfo', '*.snap'],
  ...['*.pb.go', '*_pb2.py', '*_pb2_grpc.py', '*.generated.*', '*.g.dart'],
  ...['dist/', 'generated/', '__generated__/', 'coverage/', '/vendor/'],
]);

/** Judged by its own name, so that `credentials/login.ts` is ordinary code. */
export function isSecret(file: string): boolean {
  const name = path.posix.basename(file);
  return SECRET.test(name) && !TEMPLATE.test(name);
}

/** Such as `.env.example`. */
export function isTemplateOfSecret(name: string): boolean {
  return TEMPLATE.test(name) && SECRET.test(name.replace(TEMPLATE, ''));
}

export function isGenerated(file: string): boolean {
  return ignore.isPathValid(file) && GENERATED.ignores(file);
}

/** A folder that a tool fills, and that no diff should hold even where nothing ignores it. */
export function isInstalled(name: string): boolean {
  return INSTALLED.includes(name);
}

export function installerOf(file: string): string | undefined {
  return INSTALLERS.get(path.posix.basename(file));
}
