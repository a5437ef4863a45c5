// The new handoff that is being typed. The engine has every change at once, so it outlives the window.
import { create } from 'zustand';
import { BLANK_FORM, type Form, type RepoChoice } from '../../shared/draft';
import { call } from '../engine/call';

export interface Typed {
  form: Form;
  repo: RepoChoice | null;
  /** Until the window closes. The form asks again after that. */
  keepsBoth?: boolean;
}

export const NOTHING_TYPED: Typed = { form: BLANK_FORM, repo: null, keepsBoth: false };

export const useDraft = create<Typed & { isLoaded: boolean }>(() => ({ ...NOTHING_TYPED, isLoaded: false }));

export const isBlank = (form: Form): boolean => Object.values(form).every((text) => !text.trim());

export async function loadDraft(): Promise<void> {
  const kept = await call('compose.readForm');
  if (!useDraft.getState().isLoaded) useDraft.setState({ ...kept, isLoaded: true });
}

export function keepDraft(change: Partial<Typed>): Promise<void> {
  useDraft.setState(change);
  const { form, repo } = useDraft.getState();
  return call('compose.keepForm', { form, repo: repo?.id ?? null });
}
