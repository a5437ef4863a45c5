import { FolderPlus, Inbox, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { INSTALL_SKILL } from '../../shared/wording';
import { copy, pickPlace } from '../commands/actions';
import { runCommand } from '../commands/run';
import { call } from '../engine/call';
import { SourcesOff } from '../list/SourcesOff';
import { Button, CopyButton } from '../ui/Button';
import { Empty } from '../ui/Empty';

export function Welcome({ isLooking }: { isLooking: boolean }): ReactNode {
  if (isLooking) return <p className="empty">Looking for handoffs…</p>;
  return (
    <Empty icon={Inbox} title="No handoffs yet">
      <p>
        A handoff lets a fresh agent session pick up paused work. We watch <code>~/.mstack/handoffs</code> and
        the repos in your code folders, and list each one as it is written.
      </p>
      <SourcesOff />
      <p>To have your agent write them, install the skill:</p>
      <div className="command-box">
        <code>{INSTALL_SKILL}</code>
        <CopyButton
          copyKey="install"
          className="small"
          aria-label="Copy the install command"
          onClick={() => copy('install', call('system.copyInstallCommand'))}
        >
          Copy
        </CopyButton>
      </div>
      <div className="buttons">
        <Button icon={SquarePen} onClick={() => runCommand('newHandoff')}>
          Write one yourself
        </Button>
        <Button icon={FolderPlus} onClick={() => pickPlace('folder')}>
          Add a repo or folder
        </Button>
      </div>
    </Empty>
  );
}
