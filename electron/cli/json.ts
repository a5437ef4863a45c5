// The JSON that scripts rely on. Add fields; never rename or remove one.
import type { Changes } from '../../shared/handoff';
import { gatesAfter } from '../../shared/verdict';
import type { Entry } from '../engine/tasks/entries';
import type { Check } from '../engine/checks/check';
import { maskAll } from '../common/secrets';
import { promptOf } from '../engine/views/prompt';
import { problemsOf } from '../engine/views/row';

export const JSON_VERSION = 1;

export function handoffJson(entry: Entry, check: Check): object {
  const { id, handoff, repo, state, supersededBy } = entry;
  const { verdict, basis, branch, head, tree, summary, notes, fix } = check.drift;
  return {
    id,
    format: handoff.format,
    path: handoff.path,
    title: handoff.title,
    writtenAt: handoff.writtenAt,
    repo: repo && { name: repo.name, path: repo.path },
    worktree: entry.checkout?.root ?? null,
    recorded: maskAll(handoff.recorded),
    state,
    supersededBy,
    drift: maskAll({ verdict, basis, branch, head, tree, summary, notes, fix: fix?.text ?? null }),
    nextStep: handoff.nextStep,
    openQuestions: handoff.openQuestions.map(({ text }) => text),
    gates: gatesAfter(handoff.gates, verdict).map(({ command, status }) => ({ command, status })),
    problems: problemsOf(entry, check),
    prompt: maskAll(promptOf(entry, check)),
  };
}

export function changesJson({ commits, moreCommits, files, listed, note }: Changes, { work }: Check): object {
  return {
    commits,
    moreCommits,
    files,
    listed,
    note,
    work: { fate: work?.fate ?? 'unknown', at: work?.at ?? null, summary: maskAll(work?.sentence ?? '') },
  };
}
