import type { ComponentProps, ReactNode } from 'react';
import type { CommandId } from '../../shared/commands';
import { Button } from '../ui/Button';
import { runCommand, useCommands } from './run';

interface CommandButtonProps extends ComponentProps<typeof Button> {
  command: CommandId;
  /** The icon stands alone. */
  isBare?: boolean;
}

export function CommandButton({ command, isBare, ...rest }: CommandButtonProps): ReactNode {
  const { label, applies } = useCommands()(command);
  const bare =
    isBare && ({ tone: 'quiet', className: 'icon-only', 'aria-label': label, title: label } as const);
  return (
    <Button {...bare} disabled={!applies} onClick={() => runCommand(command)} {...rest}>
      {!isBare && label}
    </Button>
  );
}
