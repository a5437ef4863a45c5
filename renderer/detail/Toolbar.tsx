import {
  AlarmClock,
  AlarmClockOff,
  ArrowLeft,
  Check,
  ChevronDown,
  Ellipsis,
  LifeBuoy,
  Play,
  RotateCcw,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { CommandButton } from '../commands/CommandButton';
import { mainActionOf } from '../commands/main-action';
import { showMoreActions, showOtherWays } from '../commands/menu';
import { runCommand } from '../commands/run';
import { setView } from '../state/view';
import { Button, CopyButton, IconButton } from '../ui/Button';

function MainButton({ row }: { row: Row }): ReactNode {
  const action = mainActionOf(row);
  const common = { tone: 'primary', className: 'main-action', onClick: () => runCommand(action) } as const;
  switch (action) {
    case 'copyPrompt':
      return (
        <CopyButton {...common} copyKey={row.id} disabled={!row.hasPrompt}>
          Copy prompt
        </CopyButton>
      );
    case 'getBack':
      return (
        <Button {...common} icon={LifeBuoy}>
          Get it back
        </Button>
      );
    case 'openInAgent':
      return (
        <Button {...common} icon={Play}>
          Continue
        </Button>
      );
    case 'toggleDone':
      return (
        <Button {...common} icon={row.state === 'done' ? RotateCcw : Check}>
          {row.state === 'done' ? 'Reopen' : 'Mark done'}
        </Button>
      );
  }
}

export function Toolbar({ row }: { row: Row }): ReactNode {
  const main = mainActionOf(row);
  return (
    <div className="toolbar">
      <span className="when-single">
        <IconButton label="Back to the list" icon={ArrowLeft} onClick={() => setView({ pane: 'list' })} />
      </span>
      <span className="joined">
        <MainButton row={row} />
        <IconButton
          label="Other ways"
          tone="primary"
          icon={ChevronDown}
          aria-haspopup="menu"
          onClick={({ currentTarget }) => showOtherWays(main, currentTarget.parentElement)}
        />
      </span>
      <span className="toolbar-end">
        {main !== 'toggleDone' && <CommandButton command="toggleDone" icon={Check} isBare />}
        <CommandButton command="snooze" icon={row.snoozedUntil ? AlarmClockOff : AlarmClock} isBare />
        <IconButton
          label="More actions"
          icon={Ellipsis}
          aria-haspopup="menu"
          onClick={({ currentTarget }) => showMoreActions(currentTarget)}
        />
      </span>
    </div>
  );
}
