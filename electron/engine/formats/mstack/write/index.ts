// A new handoff, in mstack's format.
import { basename, join } from 'node:path';
import type { Draft, RepoFacts } from '../../../../../shared/draft';
import { count } from '../../../../../shared/wording';
import { shortLine } from '../../../../common/secrets';
import { shellWord } from '../../../../common/shell';
import { quotePath } from '../../../base/path-bytes';
import type { Continuation } from '../../../model/continuation';
import { bullets, codeSpan } from '../../common/parts';
import { mstackFolder } from '..';
import { MASKED } from '../secrets';
import { SECTIONS, type SectionName } from '../structure';
import { carriedSections, MAX_LISTED_COMMITS, sourceOf } from './continuation';
import { asSectionText, passable } from './escape';
import { objectionsTo } from './objections';
import { draftWithoutSecrets, typedItem, typedItems, typedLine, typedText } from './typed';

const MAX_LISTED_PATHS = 500;
const MAX_LINK_CHARS = 500;
const MAX_SLUG_CHARS = 48;

const NONE: Partial<Record<SectionName, string>> = {
  Gates: 'no gate was named',
  Decisions: 'no decision was noted',
  Gotchas: 'no gotcha was noted',
  'Suggested skills': 'no skill was named',
};

const two = (value: number): string => String(Math.floor(Math.abs(value))).padStart(2, '0');

function stateOf(
  { baseBranch, upstream, uncommitted, stashes, worktrees }: RepoFacts,
  pullRequest = 'not looked up',
): string {
  const paths = uncommitted
    .slice(0, MAX_LISTED_PATHS)
    .map(
      ({ status, path }) => `\`${status} ${/[\s"\\`\p{Cc}\p{Cs}]/u.test(path) ? quotePath(path) : path}\``,
    );
  if (uncommitted.length > paths.length)
    paths.push(`and ${count(uncommitted.length - paths.length, 'more path')}`);
  const distance = upstream ? `${upstream.ahead} ahead, ${upstream.behind} behind` : 'no upstream';
  return bullets([
    `Base branch: ${baseBranch ?? 'unknown'} | Upstream: ${upstream?.name ?? 'none'} | Ahead/behind: ${distance}`,
    `Pull request: ${shortLine(pullRequest, MAX_LINK_CHARS)}`,
    'Plan: none',
    `Uncommitted work (not stashed, not committed):${paths.length > 0 ? `\n${bullets(paths)}` : ' none'}`,
    // A stash's message is not the user's to reword here, so a secret in one is left out, not refused.
    `Existing stashes: ${passable(stashes.join('; ')) || 'none'}`,
    `Worktrees and background jobs: ${worktrees.join(', ') || 'no other worktrees'}`,
    'Tree health: not checked',
  ]);
}

const commandsOf = ({ gates }: Draft): string[] => gates.filter(Boolean);

const NO_NEXT_STEP = 'The earlier handoff names no next step. Ask the user for one.';

function startOf(
  draft: Draft,
  { root, branch, isParked }: RepoFacts,
  earlier: Continuation | undefined,
): string {
  const carriedGates = earlier?.gates.flatMap(({ command }) => passable(typedLine(command)) || []) ?? [];
  const [gate] = [...commandsOf(draft), ...carriedGates];
  const steps = [
    codeSpan(`cd ${shellWord(root)}`),
    ...(isParked
      ? [
          `Its branch, ${codeSpan(branch)}, was not checked out when this was written. If it still is not, ask the user before you switch to it, and do none of this work on another branch.`,
        ]
      : []),
    'Check the branch and HEAD against the identity line. If they differ, go to the last section first.',
    'Check `git status --porcelain=v1 -b -uall` against the uncommitted work under State.',
    ...(gate ? [`Run ${codeSpan(gate)}.`] : []),
    draft.nextStep.trim()
      ? typedItem('Resume point:', draft.nextStep.trimStart())
      : typedItem('Resume point:', passable(asSectionText(earlier?.nextStep ?? NO_NEXT_STEP))),
    ...(earlier && !earlier.isBrief
      ? [`For what is not repeated here, read what this handoff continues: ${passable(sourceOf(earlier))}.`]
      : []),
  ];
  return steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
}

function sectionsOf(
  draft: Draft,
  title: string,
  facts: RepoFacts,
  earlier: Continuation | undefined,
): string[] {
  const carried = earlier ? carriedSections(earlier) : {};
  const own: Record<SectionName, string> = {
    'Start here': startOf(draft, facts, earlier),
    Goal: typedText(draft.goal) || (carried.Goal ? '' : typedText(title)),
    State: earlier ? passable(stateOf(facts, earlier.pullRequest)) : stateOf(facts),
    Scope: `| Item | Title | State | Note |\n|---|---|---|---|\n| 1 | ${title.replaceAll('|', '\\|')} | In progress | see Start here |`,
    Gates: bullets(
      commandsOf(draft).map((gate) => `Due: ${codeSpan(gate)}, because it was not run for this handoff`),
    ),
    Decisions: typedItems(draft.decisions)
      .map((decision) => typedItem('- Approved by the user:', decision))
      .join('\n'),
    Gotchas: typedItems(draft.gotchas)
      .map((gotcha) => typedItem('-', gotcha))
      .join('\n'),
    'Suggested skills': '',
    'If the state changed': bullets([
      'On a different branch, or if the recorded HEAD is no longer an ancestor, stop and ask the user.',
      'After new commits or edits, count every gate as due and go on. Discard nothing.',
    ]),
  };
  return SECTIONS.map((name) => {
    const parts = [own[name], passable(carried[name] ?? '')].filter((part) => part.trim());
    const body = parts.join(name === 'State' || name === 'Gates' ? '\n' : '\n\n') || `None: ${NONE[name]}.`;
    return `## ${name}\n\n${body}`;
  });
}

/** Its text, and its default path less the ending. `earlier` fills in what the draft leaves blank. */
function compose(
  typed: Draft,
  facts: RepoFacts,
  now: Date,
  earlier?: Continuation,
): { text: string; stem: string } {
  const draft = draftWithoutSecrets(typed);
  const title = draft.title || passable(earlier?.title ?? '');
  const day = `${now.getFullYear()}-${two(now.getMonth() + 1)}-${two(now.getDate())}`;
  const [hour, minute, east] = [two(now.getHours()), two(now.getMinutes()), -now.getTimezoneOffset()];
  const zone = east === 0 ? 'UTC' : `${east > 0 ? '+' : '-'}${two(east / 60)}:${two(east % 60)}`;
  const identity = `Repository: ${facts.root} | Branch: ${facts.branch} | HEAD: ${facts.commit} | Tree: ${facts.fingerprint} | Written: ${day} ${hour}:${minute} ${zone}`;
  const slug = [...title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')]
    .slice(0, MAX_SLUG_CHARS)
    .join('')
    .replace(/^-|-$/g, '');
  return {
    text: `${[`# Handoff: ${title}`, identity, ...sectionsOf(draft, title, facts, earlier)].join('\n\n')}\n`,
    stem: join(mstackFolder(), basename(facts.root), `${day}-${hour}${minute}-${slug || 'handoff'}`),
  };
}

export const WRITER = { compose, objectionsTo, mask: MASKED, maxCommits: MAX_LISTED_COMMITS };
