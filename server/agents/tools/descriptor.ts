import type { Finding } from '@/server/config/diagnose';
import type { Adapter } from '../adapters/adapter';
import type { Host } from '../hosts/host';
import type { ModelSpec, NamedModel } from '../models/choice';
import type { Agent } from '../types';

type Argv = readonly string[];

export type Remark = Omit<Finding, 'subject'>;

/**
 * All that is particular to one agent CLI. Quick commands load every descriptor, so it imports
 * what only a run needs when that is asked for, and builds no schema until then.
 */
export interface Descriptor {
  label: string;
  /** Its place in lists. The first that is installed is suggested. */
  rank: number;
  /** The names it is installed under, the least ambiguous first. */
  programs: string[];
  /** Which commands of that program this describes, if not all but those marked as ACP. */
  takes?: (argv: Argv) => boolean;
  /** For a name that another program also takes. Setup starts nothing, so it has no version. */
  isGenuine?: (location: string, version?: string) => boolean;
  /** What `dlg doctor` should say of a version. */
  versionWarning?: (version: string) => Remark | null;

  /** For analyses and reviews. Commands are POSIX-quoted, and never run by a shell. */
  readCommand: string;
  writeCommand: (options: { mayRunCommands: boolean }) => string;
  /** Why a command could change files, or null if it cannot. */
  readOnlyGap: (argv: Argv) => string | null;
  /** Null when the command does not settle it. */
  mayRunCommands: (argv: Argv) => boolean | null;
  /** For a tool that always runs commands: what `--allow-commands` lets them do. */
  allowance?: string;
  /** Whether a command has that allowance. */
  hasAllowance?: (argv: Argv) => boolean;
  /** It runs the plugins of any folder that it starts in, so it reads from a copy without them. */
  runsFolderCode?: boolean;

  /** How a run is started and read. */
  loadAdapter: () => Promise<Adapter>;
  failures?: {
    /** The HTTP status that an exit code stands for. */
    exitStatuses?: Record<number, number>;
    /** A whole line by which it reports a usage limit outside its stream. No wording of an agent's. */
    limitNotice?: RegExp;
    /** An account that is logged in, and still turned away. */
    refusedAccount?: { sign: RegExp; fix: string };
  };

  login: Login;
  models: Models;

  /** A CLI reads a project's own settings only in a folder that it knows, which a copy is not. */
  trustInCopy?: (argv: string[], folders: CopyFolders) => Promise<Carried | null> | Carried | null;
  /** For a sandbox that writes only where it runs: the command, with one more folder. */
  withWritable?: (argv: Argv, folder: string) => string[];
  /** For a tool that refuses a folder outside git. */
  outsideGit?: {
    refuses: (argv: Argv) => boolean;
    /** What lets it read there all the same. */
    readArguments: (argv: Argv) => string[];
    /** A flag that takes it to another folder. */
    changesFolder: RegExp;
  };

  /** How it takes our plugin, with the hooks. */
  loadHost?: () => Promise<Host>;
}

interface Login {
  command: string;
  /** Who pays for a run, as far as the environment tells, if there is more to say than its login. */
  billing?: () => Remark | null;
  /** The arguments that ask whether it is logged in, if there are any. */
  question?: string[];
  /** A variable that the question overlooks, although runs use it. */
  overlookedKey?: string;
  /** What the answer means, where that is more than yes or no. */
  readAnswer?: (stdout: string, isLoggedIn: boolean) => Remark | null;
}

interface Models {
  arguments: (spec: ModelSpec) => string[];
  /** The context sizes that it has an argument for. */
  contexts?: string[];
  /** The efforts that it is known to take, if it has an argument for one. */
  efforts?: string[];
  presets?: NamedModel[];
  /** The model that a command names in some other way than `--model` and `-m`. */
  namedIn?: (argv: Argv) => string | undefined;
  /** How to ask for its models, without calling one. */
  listing: { args: string[]; input?: string; read: (stdout: string) => NamedModel[] };
  /** What a listed key stands for, worked out without the list. By default it is the model's id. */
  fromKey?: (key: string) => NamedModel | null;
}

/** The working directory first, then the folders from which it takes its trust. */
interface CopyFolders {
  originals: [string, ...string[]];
  copies: string[];
}

type Carried = Pick<Agent, 'argv' | 'env'>;
