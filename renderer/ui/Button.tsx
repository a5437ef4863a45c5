import './controls.css';
import { Check, Copy, type LucideIcon } from 'lucide-react';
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

/** Says "Copied" for a moment after a copy under `copyKey`, however that was asked for. */
export function CopyButton({ copyKey, children, ...rest }: ButtonProps & { copyKey: string }): ReactNode {
  const isCopied = useFeedback(({ copied }) => copied?.key === copyKey);
  return (
    <Button icon={isCopied ? Check : Copy} data-copied={isCopied} {...rest}>
      <span>{isCopied ? 'Copied' : children}</span>
    </Button>
  );
}
