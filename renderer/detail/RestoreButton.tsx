import { FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../shared/commands';
import { openDialog } from '../state/view';
import { Button } from '../ui/Button';

export function RestoreButton({ id }: { id: string }): ReactNode {
  return (
    <Button icon={FolderPlus} onClick={() => openDialog({ kind: 'restore', id, isImport: false })}>
      {COMMANDS.restore.label}
    </Button>
  );
}
