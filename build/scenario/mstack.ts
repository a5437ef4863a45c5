import { basename, join } from 'node:path';
import { writeFile, type Repo } from './repo';

interface RepoState {
  path: string;
  branch: string;
  head: string;
  tree: string;
  status: string[];
}

export interface Story {
  title?: string;
  next?: string;
  goal?: string;
  gate?: string;
  question?: string;
  decision?: string;
  gotcha?: string;
  written?: Date;
}

export function stateOf(repo: Repo): RepoState {
  return {
    path: repo.path,
    branch: repo.git('branch', '--show-current') || '(detached)',
    head: repo.head(),
    tree: repo.fingerprint(),
    status: repo.git('status', '--porcelain', '-uall').split('\n').filter(Boolean),
  };
}

export function mstackText({ path, branch, head, tree, status }: RepoState, story: Story): string {
  const {
    title = 'Fix the export',
    next = 'quote fields that hold a newline.',
    gate = 'npm test',
    written = new Date(),
  } = story;
  const paths = status
    .map((line) => `\n  - \`${line}\`: ${line.startsWith('??') ? 'new, finished' : 'under way'}`)
    .join('');
  return `# Handoff: ${title}

Repository: ${path} | Branch: ${branch} | HEAD: ${head} | Tree: ${tree} | Written: ${written.toISOString().slice(0, 16).replace('T', ' ')} UTC

## Start here

1. \`cd ${path}\`
2. Check the branch and HEAD against the line above.
3. \`${gate}\`. Expected: 12 passed.
4. Resume point: ${next}

## Goal

${story.goal ?? 'Finish the work that the title names, with its tests passing.'}

## State

- Base branch: main | Upstream: none | Ahead/behind: no upstream
- Pull request: none
- Plan: none
- Uncommitted work (not stashed, not committed):${paths || ' none'}
- Existing stashes: none.
- Worktrees and background jobs: none
- Tree health: builds with the dirty paths applied (assumed)

## Scope

| Item | Title | State | Note |
|---|---|---|---|
| 1 | ${title} | In progress | one step is left |

## Gates

- Green: \`${gate}\` at ${head.slice(0, 7)}, result: \`12 passed\`
- Due: \`npm run lint\`, because it has not run since the last edit

## Decisions

- Approved by the user: ${story.decision ?? 'keep the public interface as it is'}, approved in chat.
- Blocked on the user: ${story.question ?? 'none'}
- The agent's calls: no new dependency, because one function is enough.

## Gotchas

- ${story.gotcha ?? 'The first test run is slow, while the fixtures are built.'}

## Suggested skills

- None: the work is small.

## If the state changed

- On another branch, or after rewritten history, ask the user first.
- After new commits or edits, run every gate again and carry on.
`;
}

export function writeMstack(home: string, state: RepoState, story: Story = {}): string {
  const time = (story.written ?? new Date()).toISOString().replace('T', '-').replace(':', '').slice(0, 15);
  const slug = (story.title ?? 'export').toLowerCase().replace(/\W+/g, '-').slice(0, 40);
  return writeFile(
    join(home, '.mstack', 'handoffs', basename(state.path), `${time}-${slug}.md`),
    mstackText(state, story),
  );
}
