import * as z from 'zod/mini';
import { draftSchema, formSchema, type Form, type RepoChoice, type RepoFacts, type Written } from '../draft';
import type { Added } from '../results';
import { call, gives, id, none, nothing, typed } from './spec';

const repo = z.object({ repo: id });
/** With `isForced`, it is written whatever mstack's checker would say. */
const writing = { draft: draftSchema, isForced: z.optional(z.boolean()) };

/** Writing a new handoff: `compose.*` for the window's form, and `save.*` for the command line. */
export const COMPOSE_CALLS = {
  'compose.repos': call(none, gives<RepoChoice[]>(true)),
  /** Of a repo that waits for trust, it gives the sentence that asks for that. */
  'compose.facts': call(repo, gives<RepoFacts | { untrusted: string }>(), 'not-found', 'bad-input', 'git'),
  'compose.trust': call(repo, nothing, 'not-found', 'git', 'not-saved'),
  'compose.readForm': call(none, gives<{ form: Form; repo: RepoChoice | null }>(true)),
  'compose.keepForm': call(z.object({ form: formSchema, repo: z.nullable(id) }), nothing, 'not-saved'),
  'compose.write': call(
    z.object({ repo: id, ...writing }),
    gives<Added | { objections: string[] }>(),
    'not-found',
    'bad-input',
    'git',
    'not-saved',
  ),

  /** Settles once the new file's snapshot is taken. */
  'save.handoff': call(
    z.object({ folder: typed, ...writing }),
    gives<Written>({ path: true }),
    'bad-input',
    'git',
    'not-saved',
  ),
  /** The same, for one that continues `from`. What the draft leaves blank is taken from that. */
  'save.continuation': call(
    z.object({ from: typed, folder: z.optional(typed), ...writing }),
    gives<Written>({ path: true }),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'git',
    'not-saved',
  ),
};
