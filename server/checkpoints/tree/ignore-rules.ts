import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { ancestorsOf, childOf } from './entries';
import { readRepository } from './git';
import { readEntry } from './read-entry';

interface FolderRules {
  /** As in git, the rules of an outer repository stop at a nested one. */
  startsRepository: boolean;
  /** Rewritten to apply from the top of the outermost repository. */
  patterns: string[];
  trackedDespiteRules: string[];
  /** Its repository's `core.ignoreCase`. Earlier releases kept none, and matched by case. */
  ignoresCase?: boolean;
}

/** The rules as one walk found them, so that a later walk can skip exactly the same paths. */
export interface FrozenRules {
  prefix: string;
  folders: [string, FolderRules][];
}

/** Decides what a walk skips: by the rules on disk, or by those of an earlier walk. */
export class IgnoreRules {
  private prefix: string;
  private readonly folders: Map<string, FolderRules>;
  private readonly tracked = new Set<string>();

  constructor(
    private readonly workdir: string,
    private readonly frozen?: FrozenRules,
  ) {
    this.prefix = frozen?.prefix ?? '';
    this.folders = new Map(frozen?.folders);
  }

  /** The matcher for what lies in `folder`, whose listing is `names`. */
  async enter(folder: string, names: string[], outer = newMatcher()): Promise<Ignore> {
    if (!this.frozen) await this.discover(folder, names);
    const rules = this.folders.get(folder);
    // A matcher remembers each path that it is asked about, so none outlives its folder.
    if (!rules) return newMatcher().add(outer);

    for (const file of rules.trackedDespiteRules) {
      for (const kept of [file, ...ancestorsOf(file)]) this.tracked.add(kept);
    }
    const inherited = rules.startsRepository ? [] : [outer];
    return newMatcher(rules.ignoresCase).add(inherited).add(rules.patterns);
  }

  ignores(matcher: Ignore, file: string, isFolder: boolean): boolean {
    return !this.tracked.has(file) && matcher.ignores(this.prefix + file + (isFolder ? '/' : ''));
  }

  freeze(): FrozenRules {
    return { prefix: this.prefix, folders: [...this.folders] };
  }

  private async discover(folder: string, names: string[]): Promise<void> {
    const startsRepository = folder === '' || names.includes('.git');
    if (!startsRepository && !names.includes('.gitignore')) return;

    const location = path.join(this.workdir, folder);
    const repository = startsRepository ? await readRepository(location) : null;
    if (folder === '') this.prefix = repository?.prefix ?? '';

    const base = folder === '' ? this.prefix : `${this.prefix}${folder}/`;
    const excluded = (repository?.excludeFiles ?? [])
      .filter((file) => fs.existsSync(file))
      .flatMap((file) => patternsIn(fs.realpathSync(file), folder === '' ? '' : base));
    const ignoresCase = repository?.ignoresCase ?? this.ignoresCaseAbove(folder);
    const outer = folder === '' ? this.withRulesAbove(excluded, ignoresCase) : excluded;

    this.folders.set(folder, {
      startsRepository,
      ignoresCase,
      patterns: [...outer, ...patternsIn(path.join(location, '.gitignore'), base)],
      trackedDespiteRules: repository?.trackedDespiteRules.map((f) => childOf(folder, f)) ?? [],
    });
  }

  private ignoresCaseAbove(folder: string): boolean {
    const nearestFirst = ['', ...ancestorsOf(folder)].sort((a, b) => b.length - a.length);
    return nearestFirst.map((each) => this.folders.get(each)).find(Boolean)?.ignoresCase ?? false;
  }

  /** Adds the .gitignore files between the repository's top and the working directory. */
  private withRulesAbove(excluded: string[], ignoresCase: boolean): string[] {
    if (this.prefix === '') return excluded;

    const names = this.prefix.split('/').slice(0, -1);
    const above = names.flatMap((_, depth) => {
      const location = path.join(this.workdir, '../'.repeat(names.length - depth));
      const base = names.slice(0, depth).map((name) => `${name}/`);
      return patternsIn(path.join(location, '.gitignore'), base.join(''));
    });
    const patterns = [...excluded, ...above];

    // A repository that ignores the whole working directory would leave nothing to protect.
    return newMatcher(ignoresCase).add(patterns).ignores(this.prefix) ? [] : patterns;
  }
}

function newMatcher(ignoreCase = false): Ignore {
  return ignore({ ignoreCase });
}

function patternsIn(file: string, base: string): string[] {
  const { entry, content } = readEntry(file);
  if (entry.kind !== 'file') return [];

  const lines = new TextDecoder().decode(content).split(/\r?\n/);
  const patterns = lines.filter((line) => line.trim() !== '' && !line.startsWith('#'));
  return base === '' ? patterns : patterns.map((pattern) => rebase(pattern, base));
}

/** Nested files share one matcher, because only then can a deeper rule undo a higher one. */
function rebase(pattern: string, base: string): string {
  const negation = pattern.startsWith('!') ? '!' : '';
  const body = pattern.slice(negation.length);
  const isAnchored = body.trimEnd().slice(0, -1).includes('/');
  const literalBase = base.replaceAll(/[\\*?[\]]/g, '\\$&');
  return `${negation}/${literalBase}${isAnchored ? body.replace(/^\//, '') : `**/${body}`}`;
}
