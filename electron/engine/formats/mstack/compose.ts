import { basename, join } from 'node:path';
import type { Draft, RepoFacts } from '../../../../shared/draft';
import { count } from '../../../../shared/wording';
import { oneLine } from '../../../common/controls';
import { quotePath } from '../../text/git-path';
import { maskSecrets } from '../../../common/secrets';
import { shellWord } from '../../../common/shell';
import { bullets } from '../common/parts';
import { mstackFolder } from './folder';
import { SECTIONS, type SectionName } from './structure';

const MAX_LISTED_PATHS = 500;
const MAX_SLUG_CHARS = 48;

const two = (value: number): string => String(Math.floor(Math.abs(value))).padStart(2, '0');

function codeSpan(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

function stateOf({ baseBranch, upstream, uncommitted, stashes, worktrees }: RepoFacts): string {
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
    'Pull request: not looked up',
    'Plan: none',
    `Uncommitted work (not stashed, not committed):${paths.length > 0 ? `\n${bullets(paths)}` : ' none'}`,
    // A stash's message is not the user's to reword here, so a secret in one is left out, not refused.
    `Existing stashes: ${maskSecrets(stashes.join('; ')) || 'none'}`,
    `Worktrees and background jobs: ${worktrees.join(', ') || 'no other worktrees'}`,
    'Tree health: not checked',
  ]);
}

/** A valid mstack handoff, and its default path less the ending. */
export function composeMstack(draft: Draft, facts: RepoFacts, now: Date): { text: string; stem: string } {
  const lines = (items: string[]): string[] => items.map(oneLine).filter(Boolean);
  const [title, gates] = [oneLine(draft.title), lines(draft.gates)];
  const day = `${now.getFullYear()}-${two(now.getMonth() + 1)}-${two(now.getDate())}`;
  const [hour, minute, east] = [two(now.getHours()), two(now.getMinutes()), -now.getTimezoneOffset()];
  const zone = east === 0 ? 'UTC' : `${east > 0 ? '+' : '-'}${two(east / 60)}:${two(east % 60)}`;

  const steps = [
    codeSpan(`cd ${shellWord(facts.root)}`),
    'Check the branch and HEAD against the identity line. If they differ, go to the last section first.',
    'Check `git status --porcelain=v1 -b -uall` against the uncommitted work under State.',
    ...(gates[0] ? [`Run ${codeSpan(gates[0])}.`] : []),
    `Resume point: ${oneLine(draft.nextStep)}`,
  ];
  const bodies: Record<SectionName, string> = {
    'Start here': steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
    // Escaped, so that the user's text cannot open a section or a fence of its own.
    Goal: (draft.goal.trim() || title).replace(/\r\n?/g, '\n').replace(/^(\s*)(#|```|~~~)/gm, '$1\\$2'),
    State: stateOf(facts),
    Scope: `| Item | Title | State | Note |\n|---|---|---|---|\n| 1 | ${title.replaceAll('|', '\\|')} | In progress | see Start here |`,
    Gates:
      bullets(gates.map((gate) => `Due: ${codeSpan(gate)}, because it was not run for this handoff`)) ||
      'None: no gate was named.',
    Decisions:
      bullets(lines(draft.decisions).map((decision) => `Approved by the user: ${decision}`)) ||
      'None: no decision was noted.',
    Gotchas: bullets(lines(draft.gotchas)) || 'None: no gotcha was noted.',
    'Suggested skills': 'None: no skill was named.',
    'If the state changed': bullets([
      'On a different branch, or if the recorded HEAD is no longer an ancestor, stop and ask the user.',
      'After new commits or edits, count every gate as due and go on. Discard nothing.',
    ]),
  };
  const identity = `Repository: ${facts.root} | Branch: ${facts.branch} | HEAD: ${facts.commit} | Tree: ${facts.fingerprint} | Written: ${day} ${hour}:${minute} ${zone}`;
  const slug = [...title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')]
    .slice(0, MAX_SLUG_CHARS)
    .join('')
    .replace(/^-|-$/g, '');
  return {
    text: `${[`# Handoff: ${title}`, identity, ...SECTIONS.map((name) => `## ${name}\n\n${bodies[name]}`)].join('\n\n')}\n`,
    stem: join(mstackFolder(), basename(facts.root), `${day}-${hour}${minute}-${slug || 'handoff'}`),
  };
}
