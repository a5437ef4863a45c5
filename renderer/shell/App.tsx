import './app.css';
import type { ReactNode } from 'react';
import { ListPane } from '../list/ListPane';
import { useList } from '../list-model/store';
import { Sidebar } from '../sidebar/Sidebar';
import { useView } from '../state/view';
import { Notices } from './Notices';
import { useLaterParts } from './use-later-parts';
import { useDrop } from './use-drop';
import { Welcome } from './Welcome';

export function App(): ReactNode {
  const isEmpty = useList(({ all }) => all.size === 0);
  const hasSelection = useList(({ selection }) => selection.key !== null);
  const pane = useView((state) => state.pane);
  const showsLeftBehind = useView((state) => state.showsLeftBehind);
  const hasScanned = useList((list) => list.hasScanned);
  const drop = useDrop();
  const later = useLaterParts();

  return (
    <div
      className="app"
      data-pane={hasSelection ? pane : 'list'}
      data-scanned={hasScanned}
      {...drop.handlers}
    >
      <Sidebar />
      <main>
        <Notices />
        {showsLeftBehind && later ? (
          <later.LeftBehind />
        ) : isEmpty ? (
          <div className="welcome">
            <Welcome isLooking={!hasScanned} />
          </div>
        ) : (
          <div className="panes">
            <ListPane />
            {later && <later.DetailPane />}
          </div>
        )}
        {later && <later.FirstRun />}
        {later && <later.Dialogs />}
        {drop.isOver && <div className="drop">Drop a repo, a folder, a handoff or an exported task</div>}
      </main>
    </div>
  );
}
