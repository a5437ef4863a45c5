// Text that was typed and is not saved yet. It outlives its field, so a failed save loses nothing.
import { create } from 'zustand';
import { attempt, dismissError } from './feedback';

export const useTyped = create<Record<string, string | undefined>>(() => ({}));

const saving = new Map<string, { text: string; work: Promise<unknown> }>();

export function setTyped(name: string, text: string | undefined): void {
  useTyped.setState({ [name]: text });
  dismissError();
}

export function saveTyped(name: string, save: (text: string) => Promise<unknown>): void {
  const text = useTyped.getState()[name];
  if (text === undefined || saving.get(name)?.text === text) return;
  const work = save(text.trim())
    .then(() => useTyped.getState()[name] === text && useTyped.setState({ [name]: undefined }))
    .finally(() => saving.get(name)?.work === work && saving.delete(name));
  saving.set(name, { text, work });
  attempt(work);
}

/** A prompt that is copied straight after an answer was typed must carry that answer. */
export const typedIsSaved = (): Promise<unknown> => Promise.all([...saving.values()].map(({ work }) => work));
