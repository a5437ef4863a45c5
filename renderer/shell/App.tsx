import './app.css';
import { useEffect, useState, type ReactNode } from 'react';
import { ListPane } from '../list/ListPane';
import { useList } from '../list-model/store';
import { Sidebar } from '../sidebar/Sidebar';
import { showError } from '../state/feedback';
import { useView } from '../state/view';
import { Notices } from './Notices';
import { useDrop } from './use-drop';
import { Welcome } from './Welcome';

type LaterParts = typeof import('./later-parts');

/** All but the list and the sidebar loads right after those have been drawn. */
function useLaterParts(): LaterParts | null {
  const [parts, setParts] = useState<LaterParts | null>(null);
  useEffect(() => void import('./later-parts').then(setParts, showError), []);
  return parts;
}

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
