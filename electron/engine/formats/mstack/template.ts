// What mstack's template puts into a handoff: its fixed words, and the slots that are to be filled in.
import type { Problem } from '../../../../shared/handoff';
import { clip } from '../../../../shared/wording';
import type { Line } from '../../base/markdown';
import { error } from '../common/parts';
import { STATE_LABELS } from './items';
import { SECTIONS } from './structure';

const LABELS = [
  ...STATE_LABELS,
  ...['Handoff', 'Repository', 'Branch', 'HEAD', 'Tree', 'Written', 'Resume point', 'Then', 'Green', 'Due'],
  ...[
    'Approved by the user',
    'Blocked on the user',
    "The agent's calls",
    'Uncommitted work \\(not stashed, not committed\\)',
  ],
];

/** Each is known by its opening. */
const WHOLE_ITEMS = [
  '`cd ', 'Run `node .*check-handoff', '`git status --porcelain', 'Check the branch and HEAD', 'Check `git status',
  'For what is not repeated here', 'Branch differs', 'HEAD moved and', 'Only the Tree fingerprint',
  'The uncommitted work differs', 'On (a different|another) branch, or', 'After new commits or edits',
]; // prettier-ignore

const PHRASES = [
  'Expected:', 'Recommended:', 'result:', 'Its progress\\.md is the status record.*', 'This handoff created none',
  'The next session may revisit these', 'builds and tests pass at HEAD with the dirty paths applied',
  'because it was not run for this handoff', 'None: no \\w+ was (named|noted)', 'see Start here',
  'not looked up$', 'not checked$', 'no other worktrees$', 'no upstream$',
]; // prettier-ignore

/** With the words of the handoffs that we write. */
export const TEMPLATE = new RegExp(
  [
    `^#+ (${SECTIONS.join('|')}) *$`,
    `^ {0,4}([-*]|\\d\\.) (${WHOLE_ITEMS.join('|')}).*`,
    `(^[-*#\\d. ]{0,8}|\\| )(${LABELS.join('|')})\\*{0,2}:`,
    '^\\| Item \\| Title \\| State \\| Note \\|',
    ...PHRASES,
  ].join('|'),
  'gm',
);

const SHORT_SLOTS = [
  'command', 'branch', 'base', 'path', 'title', 'decision', 'question', 'full SHA', 'short SHA', 'recorded SHA',
  'this file', 'repository root', 'skill name', 'reason', 'status code',
]; // prettier-ignore

/** A long slot is a sentence of the template's, known by its opening and its length. */
export const LONG_SLOTS: Record<string, number> = {
  'one-line description': 32, 'absolute path': 36, 'branch, or': 23, '16-hex': 18, 'yyyy-mm-dd hh': 25,
  'mstack-handoff skill': 27, 'the cheapest gate': 50, 'its passing result': 23, 'the exact next': 35,
  'the next two': 39, 'What the work': 117, 'remote branch': 24, 'n ahead': 35, 'link, state': 37, 'plan folder': 43,
  'what the change': 46, 'from git stash': 30, 'worktree paths': 82, '"builds and tests': 91, '#41 or': 15,
  'Open, In progress': 27, 'evidence or': 24, 'last output': 16, 'why it has': 36, 'where: chat': 42,
  'answer and': 26, 'Something the next': 136, 'why the next': 45,
}; // prettier-ignore

/** Other text in angle brackets, such as <yyyy-mm-dd>, is content. */
export const SLOT = new RegExp(
  `<(?:${[
    ...SHORT_SLOTS,
    ...Object.entries(LONG_SLOTS).map(([opening, length]) => `${opening}[^<>]{${length - opening.length}}`),
  ].join('|')})>`,
  'g',
);

export function placeholderProblems(lines: Line[]): Problem[] {
  return lines.flatMap(({ text, number }) =>
    (text.match(SLOT) ?? []).map((slot) =>
      error('placeholder', number, `The placeholder ${clip(slot, 60)} was not filled in.`),
    ),
  );
}
