import { useQuery } from '@tanstack/react-query';
import {
  AlarmClock,
  AlarmClockOff,
  ArrowLeft,
  Check,
  ChevronDown,
  Ellipsis,
  FileText,
  FolderGit,
  FolderGit2,
  FolderOpen,
  FolderSearch,
  GitBranch,
  Pin,
  PinOff,
  RotateCcw,
  SquareTerminal,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { CommandButton } from '../commands/CommandButton';
import { showMenu } from '../commands/menu';
import { runCommand } from '../commands/run';
import { queries } from '../engine/queries';
import { openDialog, setView } from '../state/view';
import { Age, dayAndTime } from '../ui/Age';
import { CopyButton, IconButton } from '../ui/Button';
import { HomePath } from '../ui/HomePath';
import { Running } from '../ui/Running';

export function Toolbar({ row }: { row: Row }): ReactNode {
  const hasAgent = useQuery({ ...queries.status(), select: ({ agent }) => agent !== null }).data;
  return (
    <div className="toolbar">
      <span className="when-single">
        <IconButton label="Back to the list" icon={ArrowLeft} onClick={() => setView({ pane: 'list' })} />
      </span>
      <CopyButton
        copyKey={row.id}
        tone="primary"
        className="copy-prompt"
        disabled={!row.hasPrompt}
        onClick={() => runCommand('copyPrompt')}
      >
        Copy prompt
      </CopyButton>
      {/* A session's card has the ways to go on. */}
      {!row.ending && (
        <span className="joined">
          <CommandButton command="openInAgent" icon={SquareTerminal} shows="when-roomy" />
          {hasAgent && (
            <IconButton
              label="Other agents"
              tone="plain"
              icon={ChevronDown}
              disabled={!row.hasPrompt || !row.repo}
              onClick={() => openDialog({ kind: 'agents', id: row.id })}
            />
          )}
        </span>
      )}
      <CommandButton
        command="toggleDone"
        icon={row.state === 'done' ? RotateCcw : Check}
        shows="when-roomy"
      />
      <span className="toolbar-end">
        <CommandButton command="togglePin" icon={row.isPinned ? PinOff : Pin} shows="never" />
        <CommandButton command="snooze" icon={row.snoozedUntil ? AlarmClockOff : AlarmClock} shows="never" />
        <span className="when-wide">
          <CommandButton command="openFile" icon={FileText} shows="never" />
          <CommandButton command="revealFile" icon={FolderSearch} shows="never" />
          <CommandButton command="openRepo" icon={FolderOpen} shows="never" />
        </span>
        <IconButton label="More actions" icon={Ellipsis} onClick={() => showMenu()} />
      </span>
    </div>
  );
}

export function Title({ row }: { row: Row }): ReactNode {
  const format = useQuery({
    ...queries.status(),
    select: ({ sources }) => sources.find((source) => source.format === row.format)?.label,
  }).data;
  const { worktree, session, resumed } = useQuery(queries.detail(row.id)).data ?? {};
  const tag = session ? `${session.agent.label} session` : format;
  return (
    <div className="title">
      <h2>{row.title}</h2>
      <p>
        {row.repo && (
          <span title={row.repo.path}>
            <FolderGit2 aria-hidden />
            <span className="truncate">{row.repo.name}</span>
          </span>
        )}
        {row.branch && (
          <span>
            <GitBranch aria-hidden />
            <span className="truncate">{row.branch}</span>
          </span>
        )}
        {worktree && (
          <span>
            <FolderGit aria-hidden />
            <span className="visually-hidden">Worktree:</span>
            <HomePath path={worktree} />
          </span>
        )}
        <Age time={row.time} />
        {tag && <span className="tag">{tag}</span>}
        {resumed && (
          <span>
            {resumed.agent ? `Resumed in ${resumed.agent.label}` : 'Resumed'} <Age time={resumed.at} />
          </span>
        )}
        {row.snoozedUntil && row.state !== 'done' && (
          <span>Snoozed until {dayAndTime(row.snoozedUntil)}</span>
        )}
        {row.running && <Running names={row.running} />}
      </p>
    </div>
  );
}
