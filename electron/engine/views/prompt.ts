import { hasDrifted } from '../../../shared/verdict';
import type { Check } from '../checks/check';
import { formatOf } from '../formats';
import type { Entry } from '../tasks/entries';
import { driftSentence, movedSentence, SHORT_NEWS } from '../wording/prompt';

export interface ResumePrompt {
  /** Exactly what is copied. */
  text: string;
  tellsDrift: boolean;
}

/** Null where the format forbids resuming. */
export function promptOf({ handoff, folder, isMoved }: Entry, check: Check | null): ResumePrompt | null {
  const prompt = handoff.isUnreadable ? null : formatOf(handoff).prompt(handoff, folder);
  if (!prompt) return null;
  const { text, roomForNews } = prompt;
  if (roomForNews === 0) return { text, tellsDrift: false };

  const tellsDrift = check !== null && hasDrifted(check.drift.verdict);
  const news = [
    ...(isMoved && folder ? [movedSentence(folder)] : []),
    ...(tellsDrift ? [driftSentence(check, handoff.gates.length > 0)] : []),
  ];
  const full = [text, ...news].join(' ');
  return { text: full.length - text.length > roomForNews ? `${text} ${SHORT_NEWS}` : full, tellsDrift };
}
