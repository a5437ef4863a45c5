import * as z from 'zod/mini';
import type { Saved } from '../results';
import type { ExportContents, RestoreOffer, Transferred } from '../transfer';
import { call, gives, id, none, nothing, text, typed } from './spec';

const FAILURES = ['bad-input', 'not-found', 'nothing-to-give', 'not-saved', 'git'] as const;

const target = z.object({ target: typed });
const exported = z.extend(target, { withLaterWork: z.optional(z.boolean()) });

/** For both doors. Of all calls, only `restore.run` adds to a repo, and `restore.clearUp` takes that back. */
export const TRANSFER_CALLS = {
  /** Gives a target, which the other `restore.*` calls take as they take a handoff. */
  'restore.openFile': call(z.object({ path: typed }), gives<string>(), 'bad-input'),
  /** The worktree's `folder`, a `parent` to make one in, or the `clone` for an import. */
  'restore.choose': call(
    z.object({ target: typed, what: z.enum(['folder', 'parent', 'clone']), path: typed }),
    nothing,
    'bad-input',
  ),
  'restore.chooseClone': call(z.object({ target: typed, clone: id }), nothing, 'not-found'),
  'restore.offer': call(target, gives<RestoreOffer>({ clones: true }), ...FAILURES),
  /** `choice` may be the stamp of an offer, whose warnings are then not repeated. `agent` is started there. An import of an older state needs a stamp or `allowsOlder`. */
  'restore.run': call(
    z.object({
      target: typed,
      choice: z.union([z.enum(['recorded', 'tip']), id]),
      isDryRun: z.optional(z.boolean()),
      agent: z.optional(text),
      allowsOlder: z.optional(z.boolean()),
    }),
    gives<Transferred>(),
    ...FAILURES,
    'desktop',
  ),
  /** Removes what a restore, an import or an export left when it was killed. */
  'restore.clearUp': call(none, nothing),

  'export.contents': call(exported, gives<ExportContents>({ name: true }), ...FAILURES),
  'export.write': call(
    z.extend(exported, { path: typed }),
    gives<Saved & { contents: ExportContents }>(),
    ...FAILURES,
  ),
};
