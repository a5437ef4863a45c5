// The words that mstack's template, and our own, put into every handoff. A sentence is known by its opening.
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
