import { hasDrifted } from '../../../shared/verdict';
import type { Check } from '../checks/check';
import { lossOf } from '../checks/loss';
import { formatOf } from '../formats';
import type { Entry } from '../tasks/entries';
import {
  driftSentence,
  missingWorkSentence,
  movedSentence,
  rescueCommand,
  SHORT_NEWS,
} from '../wording/prompt';

export interface ResumePrompt {
  /** Exactly what is copied. */
  text: string;
  tellsDrift: boolean;
  /** The warning of missing work, where the prompt can take no sentence. */
  untoldLoss: string | null;
}

/** By its path where that still leads to it, since an id does not find a file that was never added. */
export const rescueCommandFor = ({ id, handoff }: Entry): string =>
  rescueCommand(handoff.path && !handoff.former ? handoff.path : id);

/** Null where the format forbids resuming, and where the file is gone. */
export function promptOf(entry: Entry, check: Check | null): ResumePrompt | null {
  const { handoff, folder, isMoved } = entry;
  const prompt = handoff.isUnreadable || handoff.former ? null : formatOf(handoff).prompt(handoff, folder);
  if (!prompt) return null;
  const { text, roomForNews } = prompt;
  const loss = lossOf(entry, check);
  const warning =
    check &&
    missingWorkSentence(check.work, loss, check.work?.isFromSnapshot ? rescueCommandFor(entry) : null);
  if (roomForNews === 0) return { text, tellsDrift: false, untoldLoss: warning };

  const tellsDrift = check !== null && hasDrifted(check.drift.verdict);
  const news = [
    ...(isMoved && folder ? [movedSentence(folder)] : []),
    ...(tellsDrift ? [driftSentence(check, loss, handoff.gates.length > 0)] : []),
  ].join(' ');
  // The warning is never dropped to fit.
  const parts = [text, news.length < roomForNews ? news : SHORT_NEWS, warning];
  return { text: parts.filter(Boolean).join(' '), tellsDrift, untoldLoss: null };
}
