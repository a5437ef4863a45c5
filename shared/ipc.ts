// The contract between the page and the main process. Handoffs, repos and files are named by id or index.
// The one path that crosses is a place that the user typed or dropped, to be added.
import * as z from 'zod/mini';
import { COMMAND_IDS, type CommandId } from './commands';
import { draftSchema, type RepoFacts } from './draft';
import type { Changes } from './handoff';
import { preferencesSchema } from './settings';
import type { Agent, Detail, FileText, Overview, RowUpdate, SettingsView, Status } from './views';

const id = z.string().check(z.regex(/^[0-9a-f]{16}$/));
const ids = z.array(id);
const index = z.int().check(z.nonnegative());
const text = z.string().check(z.maxLength(8192));
const none = z.undefined();
const handoff = z.object({ id });

export const REQUESTS = {
  'rows.resend': none,
  'rows.shown': z.object({ visible: ids, selected: z.nullable(id) }),
  'rows.search': z.object({ query: text }),
  'rows.excerpts': z.object({ ids, query: text }),
  'rows.markDone': z.object({ ids, isDone: z.boolean() }),
  'desk.status': none,
  'desk.refresh': none,
  'desk.dismissNotices': none,
  'handoff.detail': handoff,
  'handoff.overview': handoff,
  'handoff.changes': handoff,
  'handoff.fileDiff': z.object({ id, index }),
  'handoff.listedFile': z.object({ id, index }),
  'handoff.copyPrompt': handoff,
  'handoff.copyExtra': z.object({ id, index }),
  'handoff.copyWayBack': handoff,
  'handoff.copyCommand': z.object({ id, agent: text, shell: z.optional(z.enum(['posix', 'powershell'])) }),
  'handoff.launch': z.object({ id, agent: text, isConfirmed: z.boolean() }),
  'handoff.keepOpen': z.object({ id, isKeptOpen: z.boolean() }),
  'handoff.show': z.object({ id, what: z.enum(['file', 'fileInFolder', 'repo']) }),
  'handoff.rescue': z.object({ id, as: z.enum(['files', 'patch']) }),
  'handoff.trash': handoff,
  'handoff.trust': handoff,
  /** With no clone, the user is asked for the folder. */
  'handoff.locate': z.object({ id, clone: z.nullable(id) }),
  'compose.repos': none,
  'compose.facts': z.object({ repo: id }),
  'compose.write': z.object({ repo: id, draft: draftSchema }),
  'settings.read': none,
  'settings.setPreferences': z.partial(preferencesSchema),
  'settings.setSource': z.object({
    format: text,
    isOn: z.optional(z.boolean()),
    options: z.optional(z.record(text, text)),
  }),
  'settings.clearSnapshots': none,
  'settings.distrust': handoff,
  'places.add': z.object({ path: text }),
  'places.pick': z.object({ kind: z.enum(['folder', 'file']) }),
  'places.toggle': handoff,
  'system.agents': none,
  'system.copyInstallCommand': none,
  'system.openLink': z.object({ url: text }),
  'system.menu': z.object({
    items: z.array(z.nullable(z.object({ command: z.enum(COMMAND_IDS), label: text }))),
  }),
};

export interface Copied {
  hasSecret: boolean;
}

export interface Added {
  message: string;
  /** The handoff, for a file. */
  id: string | null;
}

/** Calls that are not listed here answer with nothing. */
interface Answers {
  /** The ids are joined by commas: the bridge copies one string far faster than thousands. */
  'rows.search': { query: string; ids: string };
  'rows.excerpts': Record<string, string | null>;
  'desk.status': Status;
  'handoff.detail': Detail;
  'handoff.overview': Overview;
  'handoff.changes': Changes | null;
  'handoff.fileDiff': FileText;
  'handoff.listedFile': FileText;
  'handoff.copyPrompt': Copied;
  'handoff.copyExtra': Copied;
  'handoff.copyCommand': Copied;
  /** Set, and nothing started, if the user must confirm first. */
  'handoff.launch': { mustConfirm: string | null };
  /** What was done, or null if the user cancelled. */
  'handoff.rescue': string | null;
  'compose.repos': { id: string; path: string }[];
  'compose.facts': RepoFacts;
  'compose.write': Added;
  'settings.read': SettingsView;
  'places.add': Added;
  'places.pick': Added | null;
  'system.agents': (Agent & { isInstalled: boolean })[];
}

export type Call = keyof typeof REQUESTS;
export type Request<C extends Call> = z.infer<(typeof REQUESTS)[C]>;
export type Answer<C extends Call> = C extends keyof Answers ? Answers[C] : void;
export type Outcome<T> = { isOk: true; value: T } | { isOk: false; message: string };

export type Push =
  | { kind: 'rows'; update: RowUpdate }
  | { kind: 'status'; status: Status }
  /** A handoff whose detail is shown was read or checked again. Its diff may differ even if its row does not. */
  | { kind: 'checked'; id: string }
  | { kind: 'command'; command: CommandId }
  | { kind: 'select'; id: string }
  | { kind: 'message'; text: string };

export interface Bridge {
  platform: string;
  call<C extends Call>(name: C, request: Request<C>): Promise<Outcome<Answer<C>>>;
  /** Each is a Push as JSON: the bridge copies one string far faster than thousands of rows. */
  onPush(listener: (json: string) => void): void;
  /** Takes a dropped File. */
  pathOf(file: object): string;
}
