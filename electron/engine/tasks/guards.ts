// Work with no handoff still needs a row once it is lost. So each worktree with work in a checkpoint has an entry.
import { shortDigest } from '../base/digest';
import { blank } from '../formats/common/parts';
import type { Handoff } from '../model/handoff';
import type { Guarded } from '../work/checkpoints/store';
import type { Found } from './locate/task-folder';

const GUARD_FORMAT = 'worktree';

const guardOf = (guards: Guarded): Handoff => ({
  ...blank('Work with no handoff'),
  id: shortDigest(GUARD_FORMAT, guards.root),
  format: GUARD_FORMAT,
  revision: shortDigest(GUARD_FORMAT, guards.root),
  folder: guards.root,
  path: null,
  foundIn: null,
  savedAt: 0,
  document: '',
  isUnreadable: false,
  files: [],
  guards,
});

export class Guards {
  /** The same object each time, which lets its result stand. */
  private known = new Map<string, Handoff>();

  of(worktrees: Guarded[]): Found[] {
    this.known = new Map(worktrees.map((each) => [each.root, this.known.get(each.root) ?? guardOf(each)]));
    return [...this.known].map(([root, handoff]) => ({ handoff, named: root }));
  }

  standFor = (worktrees: Guarded[]): boolean =>
    worktrees.length === this.known.size && worktrees.every(({ root }) => this.known.has(root));
}
