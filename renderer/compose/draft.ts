// The new handoff that is being typed. The engine has every change at once, so it outlives the window.
import { create } from 'zustand';
import { BLANK_FORM, type Draft, type Form, type RepoChoice } from '../../shared/draft';
import { call } from '../engine/call';

export interface Typed {
  form: Form;
  repo: RepoChoice | null;
}

export const NOTHING_TYPED: Typed = { form: BLANK_FORM, repo: null };

export const useDraft = create<Typed & { isLoaded: boolean }>(() => ({ ...NOTHING_TYPED, isLoaded: false }));

export const isBlank = (form: Form): boolean =>
  Object.values(form).every((value) => typeof value !== 'string' || !value.trim());

/** The engine splits the decisions and the gotchas, since a code fence must stay whole. */
export const draftOf = ({ title, nextStep, goal, gates, decisions, gotchas }: Form): Draft => ({
  ...{ title, nextStep, goal },
  gates: gates.split('\n'),
  decisions: [decisions],
  gotchas: [gotchas],
});

export async function loadDraft(): Promise<void> {
  const kept = await call('compose.readForm');
  if (!useDraft.getState().isLoaded) useDraft.setState({ ...kept, isLoaded: true });
}

export function keepDraft(change: Partial<Typed>): Promise<void> {
  useDraft.setState(change);
  const { form, repo } = useDraft.getState();
  return call('compose.keepForm', { form, repo: repo?.id ?? null });
}
