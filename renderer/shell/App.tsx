import './app.css';
import { useQuery } from '@tanstack/react-query';
import { useDeferredValue, type ReactNode } from 'react';
import { CommandsContext, useBuildCommands } from '../commands/use-commands';
import { useKeys } from '../commands/use-keys';
import { queries } from '../engine/queries';
import { ListPane } from '../list/ListPane';
import { useList } from '../list-model/use-list';
import { Sidebar } from '../sidebar/Sidebar';
import { useView } from '../state/view';
import { Notices } from './Notices';
import { useLaterParts } from './use-later-parts';
import { useDrop } from './use-drop';
import { Welcome } from './Welcome';

export function App(): ReactNode {
  const list = useList();
  const commands = useBuildCommands(list);
  const pane = useView((state) => state.pane);
  const isScanning = useQuery({ ...queries.status(), select: (status) => status.isScanning }).data ?? true;
  const drop = useDrop();
  const later = useLaterParts();
  useKeys(list, commands);
  // The list answers a key first, and the detail follows.
  const detailed = useDeferredValue(list.selected);

  return (
    <CommandsContext value={commands}>
      <div className="app" data-pane={list.selected ? pane : 'list'} {...drop.handlers}>
        <Sidebar groups={list.groups} />
        <main>
          <Notices />
          {list.groups.length === 0 ? (
            <div className="welcome">
              <Welcome isLooking={isScanning} />
            </div>
          ) : (
            <div className="panes">
              <ListPane list={list} />
              {later && <later.DetailPane row={detailed} several={list.several.length} />}
            </div>
          )}
          {later && <later.Dialogs repoPath={list.selected?.repo?.path} />}
          {drop.isOver && <div className="drop">Drop a repo, a folder, a handoff or an exported task</div>}
        </main>
      </div>
    </CommandsContext>
  );
}
