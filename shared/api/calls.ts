// Every call that the engine answers: its input, its result, and the errors that it can end with.
import * as z from 'zod/mini';
import type { Agent, Connection, ConnectionChange, Launched } from '../agents';
import { draftSchema, type RepoFacts } from '../draft';
import type { Changes } from '../handoff';
import { preferencesSchema, windowFrameSchema, type Preferences, type WindowFrame } from '../settings';
import type {
  Added,
  Copied,
  Detail,
  Diff,
  FileText,
  FullReport,
  Listing,
  Overview,
  Place,
  PromptText,
  Report,
  Rescued,
  Row,
  Saved,
  SettingsView,
  Status,
} from '../views';
import type { ErrorCode } from './errors';
import { REPORT, ROW, STATUS, type Exact } from './exact';

interface ResultSpec<T> {
  exact?: Exact<T>;
  /** Never set. It only carries the type. */
  type?: T;
}

export interface CallSpec {
  input: z.ZodMiniType;
  result: { exact?: unknown };
  /** Besides the general ones. */
  errors: ErrorCode[];
}

const gives = <T>(exact?: Exact<T>): ResultSpec<T> => ({ exact });
const nothing = gives<void>();

const call = <Input extends z.ZodMiniType, T>(
  input: Input,
  result: ResultSpec<T>,
  ...errors: ErrorCode[]
): { input: Input; result: ResultSpec<T>; errors: ErrorCode[] } => ({ input, result, errors });

export const none = z.undefined();
export const id = z.string().check(z.regex(/^[0-9a-f]{16}$/));
export const text = z.string().check(z.maxLength(8192));
export const rescueForm = z.enum(['files', 'patch']);
const ids = z.array(id);
const index = z.int().check(z.nonnegative());
const one = z.object({ id });
const indexed = z.object({ id, index });
/** As the user typed it: a path from the current folder or, for a target, the start of an id. */
const typed = z.string();
const target = z.object({ target: typed });
const connection = z.object({ agent: text, isConnected: z.boolean() });
const listed = z.object({ folder: z.optional(typed), includesClosed: z.boolean() });

/** These work on the list of all handoffs, which `desk.start` loads and keeps up to date. */
const LIST_CALLS = {
  'desk.start': call(none, nothing),
  'desk.status': call(none, gives<Status>(STATUS)),
  'desk.refresh': call(none, nothing),
  /** For a return to the window: a cheaper refresh. */
  'desk.refocus': call(none, nothing),

  'window.read': call(none, gives<{ frame: WindowFrame; preferences: Preferences }>(true)),
  'window.save': call(windowFrameSchema, nothing, 'not-saved'),

  /** What is in sight is checked first, and the selected handoff in full. */
  'rows.shown': call(z.object({ visible: ids, selected: z.nullable(id) }), nothing),
  /** The ids are joined by commas: one string crosses to the page far faster than thousands. */
  'rows.search': call(z.object({ query: text }), gives<{ query: string; ids: string }>(true)),
  'rows.excerpts': call(z.object({ ids, query: text }), gives<Record<string, string | null>>()),
  'rows.markDone': call(z.object({ ids, isDone: z.boolean() }), nothing, 'not-saved'),

  'handoff.detail': call(
    one,
    gives<Detail>({ path: true, worktree: true, placement: { worktrees: true } }),
    'not-found',
  ),
  'handoff.overview': call(
    one,
    gives<Overview>({ suggestions: true, parentOffer: true }),
    'not-found',
    'git',
  ),
  /** Null until the check is in. */
  'handoff.changes': call(one, gives<Changes | null>({ files: true }), 'not-found', 'git'),
  'handoff.fileDiff': call(indexed, gives<FileText>(), 'not-found', 'git'),
  'handoff.citedFile': call(indexed, gives<FileText>(), 'not-found', 'git'),

  'handoff.copyPrompt': call(one, gives<Copied>(), 'not-found', 'nothing-to-give'),
  'handoff.copyExtra': call(indexed, gives<Copied>(), 'not-found', 'nothing-to-give'),
  'handoff.copyWayBack': call(one, gives<Copied>(), 'not-found', 'nothing-to-give', 'git'),
  'handoff.copyCommand': call(
    z.object({ id, agent: text, shell: z.optional(z.enum(['posix', 'powershell'])) }),
    gives<Copied>(),
    'not-found',
    'nothing-to-give',
    'bad-input',
  ),
  /** For a session, it first writes a handoff that continues it. */
  'handoff.launch': call(
    z.object({ id, agent: text, isConfirmed: z.boolean() }),
    gives<Launched>(),
    'not-found',
    'nothing-to-give',
    'bad-input',
    'desktop',
    'not-saved',
    'git',
  ),
  'handoff.resumeSession': call(
    z.object({ id, isConfirmed: z.boolean() }),
    gives<Launched>(),
    'not-found',
    'nothing-to-give',
    'desktop',
    'not-saved',
  ),

  'handoff.keepOpen': call(z.object({ id, isKeptOpen: z.boolean() }), nothing, 'not-saved'),
  'handoff.dismissLoss': call(
    z.object({ id, isDismissed: z.boolean() }),
    nothing,
    'not-found',
    'nothing-to-give',
    'not-saved',
  ),
  'handoff.show': call(
    z.object({ id, what: z.enum(['file', 'fileInFolder', 'repo']) }),
    nothing,
    'not-found',
  ),
  /** Gives the id of the place whose toggle shows it again. */
  'handoff.hide': call(one, gives<string>(), 'not-found', 'bad-input', 'not-saved'),
  'handoff.trash': call(one, nothing, 'not-found', 'bad-input', 'desktop'),
  'handoff.trust': call(one, nothing, 'not-found', 'git', 'not-saved'),
  /** With `isForParent`, the choice holds for the whole folder above. Gives a warning if the commit is not there. */
  'handoff.relocate': call(
    z.object({
      id,
      to: z.union([z.object({ repo: id, isForParent: z.boolean() }), z.object({ folder: text })]),
    }),
    gives<string | null>(),
    'not-found',
    'bad-input',
    'not-saved',
    'git',
  ),
  'handoff.chooseWorktree': call(z.object({ id, worktree: id }), nothing, 'not-found', 'not-saved'),
  /** A name for the patch or folder of a rescue. */
  'handoff.rescueName': call(one, gives<string>(true), 'not-found', 'nothing-to-give'),
  /** Files for a folder that is not empty go into a new one inside it. */
  'handoff.rescueTo': call(
    z.object({ id, as: rescueForm, path: text }),
    gives<Rescued>(),
    'not-found',
    'nothing-to-give',
    'bad-input',
    'not-saved',
    'git',
  ),

  'compose.repos': call(none, gives<{ id: string; path: string }[]>(true)),
  'compose.facts': call(z.object({ repo: id }), gives<RepoFacts>(), 'not-found', 'bad-input', 'git'),
  'compose.write': call(
    z.object({ repo: id, draft: draftSchema }),
    gives<Added>(),
    'not-found',
    'bad-input',
    'git',
    'not-saved',
  ),

  'settings.read': call(none, gives<SettingsView>(true)),
  'settings.setPreferences': call(z.partial(preferencesSchema), nothing, 'desktop', 'not-saved'),
  'settings.setSource': call(
    z.object({ format: text, isOn: z.optional(z.boolean()), options: z.optional(z.record(text, text)) }),
    nothing,
    'bad-input',
    'not-saved',
  ),
  'settings.clearSnapshots': call(none, nothing),
  'settings.distrust': call(one, nothing, 'not-saved'),

  /** Names a handoff that is listed already, and otherwise remembers the place or the glob. */
  'places.add': call(z.object({ path: text }), gives<Added>(), 'bad-input', 'not-saved'),
  'places.toggle': call(one, nothing, 'not-saved'),
  'places.forgetChoice': call(one, nothing, 'not-saved'),
};

/** These stand alone. Each loads what it is about and no more, and watches nothing. */
const ONE_OFF_CALLS = {
  'report.rows': call(listed, gives<Listing<Row>>({ items: ROW, folder: true }), 'bad-input'),
  /** Slower than the rows: a prompt says where the work went, which takes a search through history. */
  'report.list': call(listed, gives<Listing<Report>>({ items: REPORT, folder: true }), 'bad-input'),
  /** What waits in the worktree around a folder, or the one handoff that is named. */
  'report.status': call(target, gives<Report[]>(REPORT), 'bad-input', 'not-found'),
  /** Takes a snapshot if the tree still matches. */
  'report.check': call(
    target,
    gives<FullReport>({ ...REPORT, changes: { files: true }, workFiles: true }),
    'bad-input',
    'not-found',
    'git',
  ),
  /** A folder stands for its newest open handoff. */
  'report.prompt': call(
    z.object({ target: typed, agent: z.optional(text) }),
    gives<PromptText>({ exact: true }),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'unreadable',
  ),
  'report.diff': call(target, gives<Diff>(), 'bad-input', 'not-found', 'nothing-to-give', 'git'),
  'report.fingerprint': call(
    z.object({ folder: typed }),
    gives<string>(),
    'bad-input',
    'nothing-to-give',
    'git',
  ),

  'save.rescue': call(
    z.object({ target: typed, as: rescueForm, path: typed }),
    gives<Rescued>(),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'not-saved',
    'git',
  ),
  /** Gives a sentence that says what was done. */
  'save.dismissal': call(
    z.object({ target: typed, isDismissed: z.boolean() }),
    gives<string>(),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'not-saved',
  ),
  /** For these two, a folder stands for its handoff only if there is just one to choose. */
  'save.done': call(
    z.object({ target: typed, isDone: z.boolean() }),
    gives<Saved>(),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  /** Questions count from 1. An empty text takes the answer back. */
  'save.answer': call(
    z.object({ target: typed, question: z.int(), text: typed }),
    gives<Saved>(),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  /** Gives the new file's path, once its snapshot is taken. */
  'save.handoff': call(
    z.object({ folder: typed, draft: draftSchema }),
    gives<string>(true),
    'bad-input',
    'git',
    'not-saved',
  ),
  /** The same, for one that continues `from`. What the draft leaves blank is taken from that. */
  'save.continuation': call(
    z.object({ from: typed, folder: z.optional(typed), draft: draftSchema }),
    gives<string>(true),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'git',
    'not-saved',
  ),
  /** Gives the path that is now hidden, or shown again. */
  'save.hiding': call(
    z.object({ target: typed, isHidden: z.boolean() }),
    gives<string>(true),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  'save.glob': call(z.object({ glob: text }), gives<string>(true), 'bad-input', 'not-saved'),
  /** With `trust`, also gives the programs that git may now run there. */
  'save.place': call(
    z.object({ path: typed, trust: z.boolean() }),
    gives<Pick<Place, 'path' | 'kind'> & { programs: string[] }>({ path: true }),
    'bad-input',
    'git',
    'not-saved',
  ),

  'agents.connections': call(none, gives<Connection[]>({ path: true })),
  /** Null where there is nothing to change. */
  'agents.preview': call(connection, gives<ConnectionChange | null>(true), 'bad-input'),
  'agents.connect': call(connection, gives<Connection>({ path: true }), 'bad-input', 'not-saved'),
  /** Takes the worktree's snapshots that are due. At a start it gives the notice, from what is known after `waitMs`. */
  'agents.hook': call(
    z.object({ folder: typed, isStart: z.boolean(), sessionId: z.nullable(typed), waitMs: z.number() }),
    gives<string | null>(true),
    'bad-input',
  ),

  'notices.list': call(none, gives<string[]>()),
  'notices.add': call(z.object({ text }), nothing),
  'notices.dismiss': call(none, nothing),
  'system.agents': call(none, gives<(Agent & { isInstalled: boolean })[]>()),
};

export const CALLS = { ...LIST_CALLS, ...ONE_OFF_CALLS } satisfies Record<string, CallSpec>;

export type Call = keyof typeof CALLS;
export type Input<C extends Call> = z.infer<(typeof CALLS)[C]['input']>;
export type Result<C extends Call> = (typeof CALLS)[C]['result'] extends ResultSpec<infer T> ? T : never;
