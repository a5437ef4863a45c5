import * as z from 'zod/mini';
import type { Launched } from '../agents';
import type { Detail, FileText, Overview } from '../detail';
import type { Changes } from '../handoff';
import type { MissingLines, Step } from '../history';
import type { Copied } from '../results';
import { preferencesSchema, windowFrameSchema, type Preferences, type WindowFrame } from '../settings';
import type { SettingsView, Status } from '../status';
import { STATUS } from './exact';
import { call, gives, id, none, nothing, one, text, typed } from './spec';

const ids = z.array(id);
const indexed = z.object({ id, index: z.int().check(z.nonnegative()) });

/** These work on the list of all handoffs, which `desk.start` loads and keeps up to date. */
export const LIST_CALLS = {
  'desk.start': call(none, nothing),
  'desk.status': call(none, gives<Status>(STATUS)),
  'desk.refresh': call(none, nothing),
  /** For a return to the window: a cheaper refresh. */
  'desk.refocus': call(none, nothing),

  'window.read': call(none, gives<{ frame: WindowFrame; preferences: Preferences }>(true)),
  'window.save': call(windowFrameSchema, nothing, 'not-saved'),

  /** What is in sight is checked first, and the selected handoff in full. */
  'rows.shown': call(z.object({ visible: ids, selected: z.nullable(id) }), nothing),
  /** The ids of each rank, the best first. They are joined by commas, since one string crosses far faster than thousands. */
  'rows.search': call(z.object({ query: text }), gives<string[]>(true)),
  'rows.excerpts': call(z.object({ ids, query: text }), gives<Record<string, string | null>>()),
  'rows.snooze': call(z.object({ ids, until: z.nullable(z.iso.datetime()) }), nothing, 'not-saved'),

  'handoff.detail': call(
    one,
    gives<Detail>({
      path: true,
      worktree: true,
      whereabouts: { worktrees: true },
      openQuestions: { answer: true },
      note: true,
    }),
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
  /** What has become of one of its stale files. */
  'handoff.staleDiff': call(indexed, gives<FileText>(), 'not-found', 'git'),
  'handoff.citedFile': call(indexed, gives<FileText>(), 'not-found', 'git'),

  /** The whole text of a task's revision. */
  'history.revision': call(one, gives<FileText>()),
  /** What a checkpoint changed since the one before it. */
  'history.steps': call(one, gives<Step[]>(true), 'not-found'),
  'history.stepDiff': call(indexed, gives<FileText>(), 'not-found', 'git'),
  /** Of the loss that its row shows. */
  'handoff.missingLines': call(one, gives<MissingLines[]>({ path: true }), 'not-found', 'git'),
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
    z.object({ id, agent: text, isConfirmed: z.boolean(), isBrief: z.optional(z.boolean()) }),
    gives<Launched>(),
    'not-found',
    'nothing-to-give',
    'bad-input',
    'desktop',
    'not-saved',
    'git',
  ),
  /** Starts the agent there with no prompt. */
  'leftBehind.open': call(
    z.object({ repo: id, agent: text }),
    nothing,
    'not-found',
    'bad-input',
    'desktop',
    'not-saved',
  ),
  'handoff.resumeSession': call(
    z.object({ id, isConfirmed: z.boolean() }),
    gives<Launched>(),
    'not-found',
    'nothing-to-give',
    'desktop',
    'not-saved',
  ),

  'handoff.setNote': call(z.object({ id, text: typed }), nothing, 'not-found', 'bad-input', 'not-saved'),
  'handoff.pin': call(z.object({ id, isPinned: z.boolean() }), nothing, 'not-saved'),
  'handoff.keepOpen': call(z.object({ id, isKeptOpen: z.boolean() }), nothing, 'not-saved'),
  'handoff.show': call(
    z.object({ id, what: z.enum(['file', 'fileInFolder', 'repo']) }),
    nothing,
    'not-found',
  ),
  'handoff.trash': call(one, nothing, 'not-found', 'bad-input', 'desktop'),
  /** Writes back what this run moved to the Trash. */
  'handoff.untrash': call(one, nothing, 'not-found', 'not-saved'),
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
  /** Null takes the choice back. */
  'handoff.chooseWorktree': call(
    z.object({ id, worktree: z.nullable(id) }),
    nothing,
    'not-found',
    'not-saved',
  ),
  /** A name for the patch or folder of a rescue. */
  'handoff.rescueName': call(one, gives<string>(true), 'not-found', 'nothing-to-give'),

  'settings.read': call(none, gives<SettingsView>(true)),
  'settings.setPreferences': call(z.partial(preferencesSchema), nothing, 'desktop', 'not-saved'),
  'settings.setSource': call(
    z.object({ format: text, isOn: z.optional(z.boolean()), options: z.optional(z.record(text, text)) }),
    nothing,
    'bad-input',
    'not-saved',
  ),
  'settings.clearSnapshots': call(none, nothing, 'not-saved'),
  'settings.setKept': call(z.object({ id, isKept: z.boolean() }), nothing, 'not-found', 'not-saved'),
  'settings.distrust': call(one, nothing, 'not-saved'),
  /** A number for the settings as they are now. With two of those, `revert` takes back what changed between them. */
  'settings.note': call(none, gives<number>(true)),
  'settings.revert': call(
    z.object({ from: z.int(), to: z.int() }),
    nothing,
    'not-found',
    'bad-input',
    'not-saved',
  ),

  /** Says so where that leaves the list as it was. */
  'places.toggle': call(one, gives<string | null>(), 'not-saved'),
  'places.forgetChoice': call(one, nothing, 'not-saved'),
};
