import { useQuery } from '@tanstack/react-query';
import {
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
  RotateCcw,
  SquareTerminal,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandId } from '../../shared/commands';
import type { Row } from '../../shared/views';
import { showMenu } from '../commands/menu';
import { useCommands } from '../commands/use-commands';
import { queries } from '../engine/queries';
import { openDialog, setView } from '../state/view';
import { Age } from '../ui/Age';
import { Button, CopyButton, IconButton } from '../ui/Button';
import { HomePath } from '../ui/HomePath';
import { Running } from '../ui/Running';

export function Toolbar({ row }: { row: Row }): ReactNode {
  const commands = useCommands();
  const hasAgent = useQuery({ ...queries.status(), select: ({ agent }) => agent !== null }).data;
  const does = (id: CommandId): { onClick: () => void; disabled: boolean } => ({
    onClick: () => commands[id].run?.(),
    disabled: !commands[id].run,
  });
  return (
    <div className="toolbar">
      <span className="when-single">
        <IconButton label="Back to the list" icon={ArrowLeft} onClick={() => setView({ pane: 'list' })} />
      </span>
      <CopyButton copyKey={row.id} tone="primary" className="copy-prompt" {...does('copyPrompt')}>
        Copy prompt
      </CopyButton>
      {/* A session's card has the ways to go on. */}
      {!row.limit && (
        <span className="joined">
          <Button icon={SquareTerminal} title={commands.openInAgent.label} {...does('openInAgent')}>
            <span className="when-roomy">{commands.openInAgent.label}</span>
          </Button>
          {hasAgent && (
            <IconButton
              label="Other agents"
              tone="plain"
              icon={ChevronDown}
              disabled={!commands.openInAgent.run}
              onClick={() => openDialog({ kind: 'agents', id: row.id })}
            />
          )}
        </span>
      )}
      <Button
        icon={row.state === 'done' ? RotateCcw : Check}
        title={commands.toggleDone.label}
        {...does('toggleDone')}
      >
        <span className="when-roomy">{commands.toggleDone.label}</span>
      </Button>
      <span className="grow" />
      <span className="when-wide">
        <IconButton label="Open file" icon={FileText} {...does('openFile')} />
        <IconButton label="Reveal file" icon={FolderSearch} {...does('revealFile')} />
        <IconButton label="Open repo's folder" icon={FolderOpen} {...does('openRepo')} />
      </span>
      <IconButton label="More actions" icon={Ellipsis} onClick={() => showMenu(commands)} />
    </div>
  );
}

export function Title({ row }: { row: Row }): ReactNode {
  const format = useQuery({
    ...queries.status(),
    select: ({ sources }) => sources.find((source) => source.format === row.format)?.label,
  }).data;
  const { worktree, session, resumed } = useQuery(queries.detail(row.id)).data ?? {};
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
        <span className="tag">{session ? `${session.agent.label} session` : format}</span>
        {resumed && (
          <span>
            {resumed.agent ? `Resumed in ${resumed.agent.label}` : 'Resumed'} <Age time={resumed.at} />
          </span>
        )}
        {row.running && <Running names={row.running} />}
      </p>
    </div>
  );
}
