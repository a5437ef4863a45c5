import './controls.css';
import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useFeedback } from '../state/feedback';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  tone?: 'plain' | 'primary' | 'quiet';
}

export function Button({
  icon: Icon,
  tone = 'plain',
  className = '',
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${tone} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  tone = 'quiet',
  ...rest
}: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button tone={tone} className="icon-only" aria-label={label} title={label} {...rest} />;
}

const COPY_STATES = {
  idle: { icon: Copy, text: null },
  copying: { icon: LoaderCircle, text: 'Copying…' },
  copied: { icon: Check, text: 'Copied' },
};

/** Follows a copy under `copyKey`, however that was asked for. */
export function CopyButton({ copyKey, children, ...rest }: ButtonProps & { copyKey: string }): ReactNode {
  const state = useFeedback(({ copy }) =>
    copy?.key !== copyKey ? 'idle' : copy.isDone ? 'copied' : 'copying',
  );
  const { icon, text } = COPY_STATES[state];
  return (
    <Button icon={icon} data-copy={state} aria-busy={state === 'copying'} {...rest}>
      <span className={children ? undefined : 'visually-hidden'}>{text ?? children}</span>
    </Button>
  );
}
