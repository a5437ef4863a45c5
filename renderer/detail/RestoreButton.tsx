import { FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../shared/commands';
import { openDialog } from '../state/view';
import { Button } from '../ui/Button';

export function RestoreButton({
  id,
  isCheckpoint = false,
}: {
  id: string;
  isCheckpoint?: boolean;
}): ReactNode {
  return (
    <Button
      icon={FolderPlus}
      onClick={() => openDialog({ kind: 'restore', id, source: isCheckpoint ? 'checkpoint' : 'handoff' })}
    >
      {isCheckpoint ? 'Restore in a new worktree…' : COMMANDS.restore.label}
    </Button>
  );
}
