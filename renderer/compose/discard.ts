// Drafts that were discarded in this run. None is lost until the window closes.
import { create } from 'zustand';
import { attemptChange } from '../state/undo';
import { closeDialog, openDialog } from '../state/view';
import { isBlank, keepDraft, NOTHING_TYPED, useDraft, type Typed } from './draft';

export interface Discarded extends Typed {
  /** Takes its Undo off the stack. */
  forget: () => void;
}

export const useDiscarded = create<{ drafts: Discarded[] }>(() => ({ drafts: [] }));

export async function bringBack(draft: Discarded): Promise<void> {
  if (!isBlank(useDraft.getState().form))
    throw new Error('A newer draft is in the way. The discarded one is kept, and the empty form offers it.');
  const { form, repo, forget } = draft;
  await keepDraft({ form, repo });
  useDiscarded.setState(({ drafts }) => ({ drafts: drafts.filter((other) => other !== draft) }));
  forget();
}

export function discard(typed: Typed): void {
  closeDialog();
  const draft: Discarded = {
    ...typed,
    forget: attemptChange(keepDraft(NOTHING_TYPED), {
      message: () => 'Discarded the draft',
      what: 'discarding the draft',
      undo: () => bringBack(draft).then(() => openDialog({ kind: 'compose', near: null })),
    }),
  };
  useDiscarded.setState(({ drafts }) => ({ drafts: [draft, ...drafts] }));
}

/** For the text of a handoff that was taken back. It is the draft again, unless there is a newer one. */
export async function keepAside(typed: Typed): Promise<void> {
  if (isBlank(useDraft.getState().form)) return keepDraft(typed);
  useDiscarded.setState(({ drafts }) => ({ drafts: [{ ...typed, forget: () => undefined }, ...drafts] }));
}
