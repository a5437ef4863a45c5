// Two rules for the mouse that hold for every control.
import { focusList } from '../list-model/focus';
import { stopFollowingTop } from '../list-model/store';
import { endTyping } from './typing';

const CONTROLS = 'button, a, [role=option]';

export function followPointer(): void {
  let isOnControl = false;

  // The second click of a double click would land on whatever the first one put there.
  const dropRepeat = (event: MouseEvent): void => {
    if (event.detail < 2 || (event.type === 'mousedown' && !isOnControl)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  // A clicked button does not keep the focus, or the next Enter would press it again.
  const keepFocusInList = (event: MouseEvent): void => {
    stopFollowingTop();
    endTyping();
    if (event.detail > 1) return;
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    isOnControl = control !== null;
    if (!control || control.closest('dialog')) return;
    event.preventDefault();
    focusList({ focusVisible: false });
  };

  window.addEventListener('wheel', stopFollowingTop, { passive: true, once: true });
  window.addEventListener('mousedown', keepFocusInList, true);
  window.addEventListener('mousedown', dropRepeat, true);
  window.addEventListener('click', dropRepeat, true);
}
