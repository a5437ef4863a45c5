import { hasDrifted } from '../../../shared/verdict';
import type { Check } from '../checks/check';
import { lossOf } from '../checks/loss';
import { mergedBranchOf, mergedInto } from '../checks/standing';
import { formatOf } from '../formats';
import type { Prompt } from '../formats/common/format';
import { isFolder } from '../system/files';
import type { Entry } from '../tasks/entry';
import {
  driftSentence,
  folderWarning,
  mergedSentence,
  missingWorkSentence,
  remoteSentence,
  rescueCommand,
  SHORT_NEWS,
  worktreeSentence,
} from '../wording/prompt';

export interface ResumePrompt {
  /** Exactly what is copied. */
  text: string;
  tellsDrift: boolean;
  /** What else it would have said, where it can take no sentence or has no room for one. */
  untold: string[];
}

/** By its path where that still leads to it, since an id does not find a file that was never added. */
export const rescueCommandFor = ({ id, handoff }: Entry): string =>
  rescueCommand(handoff.path && !handoff.former ? handoff.path : id);

function formatPrompt({ handoff, folder, placement: { relocation } }: Entry): Prompt | null {
  const hasMoved = relocation?.kind === 'moved' || relocation?.kind === 'chosen';
  return handoff.isUnreadable || handoff.former ? null : formatOf(handoff).prompt(handoff, folder, hasMoved);
}

/** False where the format forbids resuming, and where the file is gone. */
export const hasPrompt = (entry: Entry): boolean => formatPrompt(entry) !== null;

function stateSentence(entry: Entry, check: Check): string | null {
  const into = mergedInto(entry, check);
  if (into) return mergedSentence(mergedBranchOf(check), into);
  return hasDrifted(check.drift.verdict)
    ? driftSentence(check, lossOf(entry, check), entry.handoff.gates.length > 0)
    : null;
}

export function promptOf(entry: Entry, check: Check | null): ResumePrompt | null {
  const prompt = formatPrompt(entry);
  if (!prompt) return null;
  const { text, roomForNews } = prompt;
  const { folder, placement, checkout } = entry;
  const place = folderWarning({ placement, folder, isMissing: !checkout && !isFolder(folder ?? '') });
  const missing =
    check &&
    missingWorkSentence(
      check.work,
      lossOf(entry, check),
      check.work?.isFromSnapshot ? rescueCommandFor(entry) : null,
    );
  const worktree = !place && placement.hasSiblings && checkout ? worktreeSentence(checkout.root) : null;
  const remote = remoteSentence(check?.remote ?? null);
  const present = (...parts: (string | null)[]): string[] => parts.flatMap((part) => part || []);
  if (roomForNews === 0) return { text, tellsDrift: false, untold: present(place, remote, missing) };

  // Warnings are never dropped to fit.
  const state = check && stateSentence(entry, check);
  const fits = (...parts: (string | null)[]): boolean => present(...parts).join(' ').length < roomForNews;
  const news = fits(worktree, state, remote)
    ? [worktree, state, remote]
    : [state && (fits(state) ? state : SHORT_NEWS)];
  const parts = present(text, place, ...news, missing);
  return {
    text: parts.join(' '),
    tellsDrift: state !== null,
    untold: news.includes(remote) ? [] : present(remote),
  };
}
