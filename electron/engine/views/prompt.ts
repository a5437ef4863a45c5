import { hasDrifted } from '../../../shared/verdict';
import { shortenHome } from '../../common/paths';
import { isSafeName, quotedPath } from '../../common/quoting';
import { agentNamed, AGENTS, DEFAULT_AGENT } from '../agents';
import { isFolder, refusedAbove } from '../base/files';
import type { Check } from '../check/check';
import { alarmOf, finishOf, staleOf } from '../check/standing';
import { formatOf } from '../formats';
import type { Audience, Prompt } from '../formats/common/format';
import { plainPrompt } from '../formats/common/prompts';
import type { Handoff } from '../model/handoff';
import { hasMoved } from '../model/whereabouts';
import { noteOf, questionsOf, readablePathOf, type Entry } from '../tasks/entry';
import {
  acceptedSentence,
  answersPointer,
  answersSentence,
  begunFromSentence,
  driftSentence,
  finishedSentence,
  folderWarning,
  keptSentence,
  missingWorkSentence,
  remoteSentence,
  rescueCommand,
  SHORT_NEWS,
  staleSentences,
  stashSentence,
  worktreeSentence,
  type Voice,
} from './wording/prompt';

const MAX_PROMPT_CHARS = 2000;
const ROOM_FOR_FILES = 500;

export interface ResumePrompt {
  /** Exactly what is copied. */
  text: string;
  tellsDrift: boolean;
  leavesOutAnswers: boolean;
  /** What else it would have said, where it can take no sentence or has no room for one. */
  untold: string[];
  /** Where the agent is to be started. */
  folder: string | null;
  /** What the user must see to before it is pasted. */
  note: string | null;
}

/** For a prompt that is copied. */
export const audienceOf = (chosen: string): Audience => ({
  agent: agentNamed(chosen) ?? DEFAULT_AGENT,
  isLaunch: false,
});

/** By its path, unless that could pass for a sentence. An id does not find a file that was never added, though. */
function targetOf({ id, handoff: { path, foundIn }, kept, revision }: Entry): string {
  if (kept) return revision.task;
  return path && (quotedPath(path) === path || (!foundIn && isSafeName(path))) ? path : id;
}

export const rescueCommandFor = (entry: Entry): string => rescueCommand(targetOf(entry));

function formatPrompt({ handoff, folder, whereabouts, kept }: Entry, audience: Audience): Prompt | null {
  if (handoff.isUnreadable || handoff.guards || kept?.copy === null) return null;
  const context = {
    ...audience,
    folder,
    hasMoved: whereabouts.restoration !== null || hasMoved(whereabouts),
  };
  if (!kept) return formatOf(handoff).prompt(handoff, context);
  const copy: Handoff = { ...handoff, path: kept.copy, foundIn: 'kept' };
  const own = formatOf(handoff).prompt(copy, context);
  // A tool's own command would look for the file where it no longer is.
  return (
    own && (own.text.includes(quotedPath(kept.copy)) ? { ...own, roomForNews: Infinity } : plainPrompt(copy))
  );
}

/** False where the format forbids resuming, and where we have no text. */
export const hasPrompt = (entry: Entry): boolean => formatPrompt(entry, audienceOf('')) !== null;

export const dependsOnAgent = (entry: Entry): boolean =>
  new Set(AGENTS.map(({ id }) => formatPrompt(entry, audienceOf(id))?.text)).size > 1;

function stateSentence(entry: Entry, check: Check): string | null {
  const finish = finishOf(check);
  if (finish) return finishedSentence(finish);
  return hasDrifted(check.drift.verdict)
    ? driftSentence(check, staleOf(check), alarmOf(check), entry.handoff.gates.length > 0)
    : null;
}

/** What an agent must know before it resumes, whatever tells it. */
export interface Warnings {
  folder: string | null;
  decided: string | null;
  stash: string | null;
  missing: string | null;
}

export function warningsOf(entry: Entry, check: Check | null, voice: Voice): Warnings {
  const { folder, whereabouts, worktree, baseline } = entry;
  const isMissing = !worktree && !isFolder(folder ?? '') && !refusedAbove(folder ?? '');
  return {
    folder: folderWarning({ whereabouts, folder, isMissing }, voice),
    decided: baseline.accepted ? acceptedSentence(baseline.accepted, voice) : null,
    stash: check && !finishOf(check) ? stashSentence(check.work, check.drift) : null,
    missing: check && missingWorkSentence(check.work, alarmOf(check), rescueCommandFor(entry), voice),
  };
}

export function promptOf(entry: Entry, check: Check | null, audience: Audience): ResumePrompt | null {
  const prompt = formatPrompt(entry, audience);
  if (!prompt) return null;
  const { text, roomForNews } = prompt;
  const { folder, whereabouts, worktree, kept, handoff, begunFrom } = entry;
  const given = begunFrom && readablePathOf(begunFrom);
  const about = [
    kept && !handoff.session ? keptSentence(handoff.path ?? '', check?.absence ?? null) : null,
    given && begunFromSentence(given),
  ];
  const { folder: warning, decided, stash, missing } = warningsOf(entry, check, 'me');
  const stale = staleSentences(staleOf(check).files, ROOM_FOR_FILES);
  const workIn = !warning && whereabouts.hasSiblings && worktree ? worktreeSentence(worktree.root) : null;
  const remote = remoteSentence(check?.remote ?? null);
  const present = (...parts: (string | null)[]): string[] => parts.flatMap((part) => part || []);
  const { startsIn = folder } = prompt;
  const start = {
    folder: startsIn,
    note:
      prompt.note ??
      (startsIn && startsIn !== worktree?.root && prompt.startsIn
        ? `Start the agent in ${shortenHome(startsIn)}.`
        : null),
  };
  const answers = answersSentence(questionsOf(entry), noteOf(entry));
  if (roomForNews === 0) {
    const untold = present(warning, decided, stale, remote, stash, missing, answers);
    return { ...start, text, tellsDrift: false, leavesOutAnswers: answers !== null, untold };
  }

  // Warnings are never dropped to fit.
  const state = check && stateSentence(entry, check);
  const fits = (...parts: (string | null)[]): boolean => present(...parts).join(' ').length < roomForNews;
  const news = [[workIn, stale, state, remote], [stale, state], [state]].find((parts) => fits(...parts)) ?? [
    state && SHORT_NEWS,
  ];
  const parts = present(text, ...about, warning, decided, ...news, stash, missing);
  const isTooLong = answers && present(...parts, answers).join(' ').length >= MAX_PROMPT_CHARS;
  return {
    ...start,
    text: present(...parts, isTooLong ? answersPointer(targetOf(entry)) : answers).join(' '),
    leavesOutAnswers: false,
    tellsDrift: state !== null || kept !== null,
    untold: present(stale, remote).filter((sentence) => !news.includes(sentence)),
  };
}
