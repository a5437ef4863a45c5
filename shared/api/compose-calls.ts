import * as z from 'zod/mini';
import { draftSchema, formSchema, type Form, type RepoChoice, type RepoFacts } from '../draft';
import { call, gives, id, none, nothing } from './spec';

const repo = z.object({ repo: id });

/** The window's form for a new handoff. */
export const COMPOSE_CALLS = {
  'compose.repos': call(none, gives<RepoChoice[]>(true)),
  /** Of a repo that waits for trust, it gives the sentence that asks for that. */
  'compose.facts': call(repo, gives<RepoFacts | { untrusted: string }>(), 'not-found', 'bad-input', 'git'),
  /** The ids of the rows that a handoff from this draft would supersede. */
  'compose.superseded': call(
    z.object({ repo: id, draft: draftSchema }),
    gives<string[]>(true),
    'not-found',
    'bad-input',
    'git',
  ),
  'compose.readForm': call(none, gives<{ form: Form; repo: RepoChoice | null }>(true)),
  'compose.keepForm': call(z.object({ form: formSchema, repo: z.nullable(id) }), nothing, 'not-saved'),
};
