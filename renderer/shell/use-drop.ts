import { useState, type DragEvent, type HTMLAttributes } from 'react';
import { addPlace } from '../commands/actions';
import { attempt } from '../state/feedback';

/** Lets a repo, a folder, a handoff or an exported task be dropped on an element. */
export function useDrop(): { isOver: boolean; handlers: HTMLAttributes<HTMLElement> } {
  const [isOver, setOver] = useState(false);
  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  };
  const onDrop = (event: DragEvent): void => {
    setOver(false);
    for (const file of event.dataTransfer.files) {
      event.preventDefault();
      attempt(addPlace(window.desk.pathOf(file)));
    }
  };
  return {
    isOver,
    handlers: { onDragOver, onDrop, onDragLeave: ({ relatedTarget }) => relatedTarget ?? setOver(false) },
  };
}
