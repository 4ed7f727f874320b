import path from 'node:path';
import { isWithin, realFolder } from '@/server/folders';

/** What an installer writes a project's absolute path into. */
const OF_VIRTUAL_ENVIRONMENT =
  /\/(?:(?:bin|Scripts)\/[^/]+|pyvenv\.cfg|direct_url\.json|__editable__[^/]*|[^/]+\.(?:pth|egg-link))$/;
const PACKAGE_SHIM = /\/node_modules\/\.bin\/[^/]+$/;

/** Variables that choose whose code is run. */
const SEARCH_PATHS = ['PATH', 'VIRTUAL_ENV', 'PYTHONPATH', 'NODE_PATH', 'CONDA_PREFIX'];

/** Makes what points into one folder point at the same place in another. */
export class Relocation {
  constructor(
    readonly from: string,
    readonly to: string,
  ) {}

  /** The twin of a location. One outside the folder stays as it is. */
  twinOf(location: string): string {
    return isWithin(this.from, location)
      ? path.join(this.to, path.relative(this.from, location))
      : location;
  }

  /** A relative link is kept to the letter, unless it leaves the folder and would dangle. */
  linkAt(location: string, target: string): string {
    const resolved = path.resolve(path.dirname(location), target);
    if (!path.isAbsolute(target)) return isWithin(this.from, resolved) ? target : resolved;

    const real = path.join(realFolder(path.dirname(resolved)), path.basename(resolved));
    return isWithin(this.from, real) ? this.twinOf(real) : target;
  }

  /** Whether a file would go on running the original's code if it were copied as it is. */
  namesFolder(
    location: string,
    { inVirtualEnvironment }: { inVirtualEnvironment: boolean },
  ): boolean {
    return (
      PACKAGE_SHIM.test(location) || (inVirtualEnvironment && OF_VIRTUAL_ENVIRONMENT.test(location))
    );
  }

  rewritten(content: Buffer): Buffer {
    if (content.includes(0)) return content;

    const [from = '', to = ''] = [this.from, this.to].map((each) =>
      Buffer.from(each).toString('latin1'),
    );
    const [first = '', ...rest] = content.toString('latin1').split(from);
    const joined = rest.map((after) => (/^[\w.-]/.test(after) ? from : to) + after);
    return Buffer.from(first + joined.join(''), 'latin1');
  }

  environment(): Record<string, string> {
    const moved = (entry: string): string => (path.isAbsolute(entry) ? this.twinOf(entry) : entry);
    const entries = SEARCH_PATHS.flatMap((name): [string, string][] => {
      const value = process.env[name];
      return value ? [[name, value.split(path.delimiter).map(moved).join(path.delimiter)]] : [];
    });
    return Object.fromEntries(entries);
  }
}
