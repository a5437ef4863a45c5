import * as z from 'zod/mini';
import type { ExportContents, RestoreOffer, Transferred } from '../transfer';
import type { Saved } from '../results';
import { call, gives, id, none, nothing, one, text, typed } from './spec';

const FAILURES = ['bad-input', 'not-found', 'nothing-to-give', 'not-saved', 'git'] as const;

const destination = {
  folder: typed,
  isAtTip: z.boolean(),
  isDryRun: z.boolean(),
  /** The one to start there. */
  agent: z.optional(text),
};

/** Of all calls, only `restore.run`, `save.restore` and `save.import` add to a repo, and `save.clearUp` takes that back. */
export const TRANSFER_CALLS = {
  /** Gives an id, which the other `restore.*` calls take as they take a handoff's. */
  'restore.openFile': call(z.object({ path: text }), gives<string>(), 'bad-input'),
  'restore.offer': call(one, gives<RestoreOffer>({ clones: true }), ...FAILURES),
  /** A folder that is not empty gets a new one inside it. */
  'restore.setPlace': call(
    z.object({ id, what: z.enum(['folder', 'clone']), path: text }),
    nothing,
    'bad-input',
  ),
  'restore.chooseClone': call(z.object({ id, clone: id }), nothing, 'not-found'),
  /** Gives the id that the handoff has now, and the warnings that the offer did not have. */
  'restore.run': call(z.object({ id, stamp: id }), gives<Saved & { id: string }>(), ...FAILURES),

  'export.contents': call(one, gives<ExportContents>({ name: true }), ...FAILURES),
  'export.write': call(z.object({ id, path: text }), gives<Saved>(), ...FAILURES),

  'save.restore': call(
    z.object({ target: typed, ...destination }),
    gives<Transferred>(),
    ...FAILURES,
    'desktop',
  ),
  'save.import': call(
    z.object({ file: typed, repo: z.optional(typed), ...destination }),
    gives<Transferred>(),
    ...FAILURES,
    'desktop',
  ),
  /** With no path, nothing is written. */
  'save.export': call(
    z.object({ target: typed, path: z.nullable(typed) }),
    gives<{ contents: ExportContents; saved: Saved | null }>(),
    ...FAILURES,
  ),
  /** Removes what one of these left when it was killed. */
  'save.clearUp': call(none, nothing),
};
