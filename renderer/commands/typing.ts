// A field can vanish under the user's hands, as when an agent closes its task. What is typed on is then no shortcut.
import { toast } from '../state/feedback';

let field: Element | null = null;

export const endTyping = (): void => void (field = null);

/** Takes note of each key, and says whether it was meant for a field that has gone. */
export function isStrayTyping({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (key === 'Shift' || key === 'CapsLock' || key === 'Dead') return false;
  const isText = (key.length === 1 || key === 'Backspace') && !metaKey && (!ctrlKey || altKey);
  const isInField = target instanceof Element && target.matches('input, textarea');
  const isStray =
    !isInField && field?.isConnected === false && (isText || key === 'Enter' || key === 'Delete');
  if (isStray) toast('The box that you were typing in has gone. Press Esc to use the keys again.');
  else field = isInField && isText ? target : null;
  return isStray;
}
