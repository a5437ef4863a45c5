// The contract between the page and the main process. Handoffs, repos and files are named by id or index.
// The one path that crosses is a place that the user typed or dropped, to be added.
import * as z from 'zod/mini';
import { COMMAND_IDS, type CommandId } from '../commands';
import type { Status } from '../status';
import type { Added, Saved } from '../results';
import type { RowUpdate } from '../rows';
import type { Call, Input, Result } from './calls';
import type { EngineHealth } from './engine';
import type { Outcome } from './errors';
import { id, none, rescueForm, text } from './spec';

/** The engine's calls that the page may make. */
export const PASSED_ON = [
  'desk.status',
  'desk.refresh',
  'rows.shown',
  'rows.search',
  'rows.excerpts',
  'handoff.setState',
  'rows.snooze',
  'handoff.detail',
  'handoff.overview',
  'handoff.changes',
  'handoff.fileDiff',
  'handoff.staleDiff',
  'handoff.citedFile',
  'handoff.missingLines',
  'history.list',
  'history.revision',
  'history.steps',
  'history.stepDiff',
  'handoff.copyPrompt',
  'handoff.copyExtra',
  'handoff.copyWayBack',
  'handoff.copyCommand',
  'handoff.launch',
  'handoff.resumeSession',
  'handoff.answer',
  'handoff.setNote',
  'handoff.pin',
  'handoff.keepOpen',
  'handoff.accept',
  'handoff.dismissLoss',
  'handoff.show',
  'handoff.hide',
  'handoff.trash',
  'handoff.untrash',
  'handoff.chooseWorktree',
  'leftBehind.list',
  'leftBehind.hide',
  'leftBehind.open',
  'restore.offer',
  'restore.chooseClone',
  'restore.run',
  'export.contents',
  'compose.repos',
  'compose.facts',
  'compose.superseded',
  'compose.readForm',
  'compose.keepForm',
  'handoff.write',
  'settings.read',
  'settings.setPreferences',
  'settings.setSource',
  'settings.clearSnapshots',
  'settings.setKept',
  'settings.distrust',
  'settings.note',
  'settings.revert',
  'places.add',
  'places.trust',
  'places.toggle',
  'places.forgetChoice',
  'agents.connections',
  'agents.preview',
  'agents.connect',
  'notices.dismiss',
  'system.agents',
  'system.installCommand',
] as const satisfies Call[];

/** The calls that main answers itself, since they need a dialog, a menu or the desktop. */
export const WINDOW_CALLS = {
  /** Asks for the pushes, which start with all rows. */
  'page.listen': none,
  'handoff.rescue': z.object({ id, as: rescueForm }),
  /** With no clone, the user is asked for the folder. */
  'handoff.locate': z.object({ id, clone: z.nullable(id), isForParent: z.boolean() }),
  'restore.pick': z.object({ id, what: z.enum(['folder', 'clone']) }),
  'export.pick': z.object({ id, name: text, withLaterWork: z.boolean() }),
  'places.pick': z.object({ kind: z.enum(['folder', 'file', 'task']) }),
  'system.copyInstallCommand': none,
  'system.openLink': z.object({ url: text }),
  'system.showLog': none,
  'system.menu': z.object({
    items: z.array(z.nullable(z.object({ command: z.enum(COMMAND_IDS), label: text }))),
    /** What was selected when it opened. It comes back with the command. */
    target: z.optional(z.string()),
    /** In the page's pixels. Without it, the menu opens at the pointer. */
    at: z.optional(z.object({ x: z.number(), y: z.number() })),
  }),
};

/** Null where the user cancelled the dialog. Calls that are not listed here answer with nothing. */
interface WindowAnswers {
  'handoff.rescue': string | null;
  /** A warning, if there is one. */
  'handoff.locate': string | null;
  'export.pick': Saved | null;
  'places.pick': Added | null;
}

export type WindowCall = keyof typeof WINDOW_CALLS;
export type PageCall = (typeof PASSED_ON)[number] | WindowCall;

export type Request<C extends PageCall> = C extends WindowCall
  ? z.infer<(typeof WINDOW_CALLS)[C]>
  : Input<C & Call>;

export type Answer<C extends PageCall> = C extends Call
  ? Result<C>
  : C extends keyof WindowAnswers
    ? WindowAnswers[C]
    : void;

export type Push =
  | { kind: 'rows'; update: RowUpdate }
  | { kind: 'status'; status: Status }
  /** A handoff whose detail is shown was read or checked again. */
  | { kind: 'checked'; id: string }
  | { kind: 'health'; health: EngineHealth }
  | { kind: 'command'; command: CommandId; target?: string }
  | { kind: 'select'; id: string }
  /** A file or folder was opened with the app. */
  | { kind: 'open'; path: string }
  /** A notification that the system would not show. */
  | { kind: 'news'; id: string; text: string }
  | { kind: 'message'; text: string };

export interface Bridge {
  platform: string;
  call<C extends PageCall>(name: C, request: Request<C>): Promise<Outcome<Answer<C>>>;
  /** Each is a Push as JSON: the bridge copies one string far faster than thousands of rows. */
  onPush(listener: (json: string) => void): void;
  /** Takes a dropped File. */
  pathOf(file: object): string;
}
