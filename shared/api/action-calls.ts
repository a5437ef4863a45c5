import * as z from 'zod/mini';
import { draftSchema, type Written } from '../draft';
import type { Timeline } from '../history';
import type { LeftBehindList } from '../left-behind';
import type { Added, Rescued, Saved } from '../results';
import { call, gives, rescueForm, text, typed } from './spec';

/** What both doors offer. The window names a `target` or a `repo` by its id, and the command line as the user typed it. */
export const ACTION_CALLS = {
  /** `open` also keeps a superseded one open, and `not-done` only takes Done back. A folder stands for its one such handoff. */
  'handoff.setState': call(
    z.object({ targets: z.array(typed), state: z.enum(['done', 'open', 'not-done']) }),
    gives<Saved>(),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  /** By the question's number, from 1, or by its text, so that a rewritten handoff gets no answer to another. An empty text takes the answer back. */
  'handoff.answer': call(
    z.object({ target: typed, question: z.union([z.int(), text]), text: typed }),
    gives<Saved>(),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  /** Gives the path that the choice hangs on, and the id of the place whose toggle shows it again. */
  'handoff.hide': call(
    z.object({ target: typed, isHidden: z.boolean() }),
    gives<{ path: string; place: string }>(true),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  /** Says that a repo which needs a decision is fine as it is, or takes that back. */
  'handoff.accept': call(
    z.object({ target: typed, isAccepted: z.boolean() }),
    gives<Saved>(),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'not-saved',
  ),
  /** Gives a sentence that says what was done. `checkpoint` names the one loss to list again. */
  'handoff.dismissLoss': call(
    z.object({ target: typed, isDismissed: z.boolean(), checkpoint: z.optional(text) }),
    gives<string>(),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'not-saved',
  ),
  /** A folder stands for its worktree. Only the newest `compared` say what they changed. */
  'history.list': call(
    z.object({ target: typed, compared: z.int() }),
    gives<Timeline>({ checkpoints: { worktree: true }, revisions: { path: true } }),
    'bad-input',
    'not-found',
  ),
  /** Its target may also be a checkpoint. */
  'handoff.rescueTo': call(
    z.object({ target: typed, as: rescueForm, path: typed }),
    gives<Rescued>(),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'not-saved',
    'git',
  ),
  /** With `from`, it continues that one, and takes from it what is not given. `despite` says which objections of mstack's checker do not stop it. */
  'handoff.write': call(
    z.object({
      repo: z.optional(typed),
      from: z.optional(typed),
      draft: draftSchema,
      /** Takes only goal and state from a session. */
      isBrief: z.optional(z.boolean()),
      /** Keeps it from superseding any task that is listed now. */
      keepsBoth: z.optional(z.boolean()),
      despite: z.enum(['nothing', 'minor', 'all']),
    }),
    gives<Written>({ written: { path: true } }),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'git',
    'not-saved',
  ),
  'leftBehind.list': call(
    z.object({ repo: z.optional(typed) }),
    gives<LeftBehindList>({ worktrees: { repo: true, worktree: true } }),
    'bad-input',
    'not-found',
  ),
  /** Gives the worktree's root. */
  'leftBehind.hide': call(
    z.object({ repo: typed, isHidden: z.boolean() }),
    gives<string>(true),
    'bad-input',
    'not-found',
    'not-saved',
  ),
  /** Names a handoff that is listed already, and otherwise remembers the place or the glob. */
  'places.add': call(
    z.object({ path: text, isGlob: z.optional(z.boolean()) }),
    gives<Added>({ place: true }),
    'bad-input',
    'not-saved',
  ),
  /** Gives the programs that git may now run there. */
  'places.trust': call(
    z.object({ repo: typed }),
    gives<string[]>(),
    'bad-input',
    'not-found',
    'git',
    'not-saved',
  ),
};
