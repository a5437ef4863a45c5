import './dialog.css';
import { X } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { dismissToast } from '../state/feedback';
import { closeDialog } from '../state/view';
import { Toast } from './Toast';
import { IconButton } from './Button';

interface DialogProps {
  title: string;
  className?: string;
  /** With no heading or close button. */
  isBare?: boolean;
  /** For a form, whose text a stray click must not discard. */
  staysOnBackdrop?: boolean;
  children: ReactNode;
}

/** The platform's own dialog, which traps focus, closes on Escape and gives focus back. */
export function Dialog({ title, className, isBare, staysOnBackdrop, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    // An earlier message would seem to be about this dialog.
    dismissToast();
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={className}
      aria-label={title}
      onCancel={closeDialog}
      onMouseDown={({ target, currentTarget }) =>
        target === currentTarget && !staysOnBackdrop && closeDialog()
      }
    >
      {!isBare && (
        <div className="dialog-head">
          <h2>{title}</h2>
          <IconButton label="Close" icon={X} onClick={closeDialog} />
        </div>
      )}
      {children}
      {/* All that is outside a modal dialog is inert. */}
      <Toast isInDialog />
    </dialog>
  );
}
