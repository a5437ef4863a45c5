import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { CommandId } from '../../shared/commands';
import { Button } from '../ui/Button';
import { runCommand, useCommands } from './run';

interface CommandButtonProps extends ComponentProps<typeof Button> {
  command: CommandId;
  icon: LucideIcon;
  /** Where its label shows. Elsewhere the icon stands alone. */
  shows?: 'always' | 'when-roomy' | 'never';
}

export function CommandButton({ command, shows = 'always', ...rest }: CommandButtonProps): ReactNode {
  const { label, applies } = useCommands()(command);
  const isBare = shows === 'never';
  return (
    <Button
      tone={isBare ? 'quiet' : 'plain'}
      className={isBare ? 'icon-only' : ''}
      aria-label={label}
      title={shows === 'always' ? undefined : label}
      disabled={!applies}
      onClick={() => runCommand(command)}
      {...rest}
    >
      {!isBare && <span className={shows === 'when-roomy' ? shows : undefined}>{label}</span>}
    </Button>
  );
}
