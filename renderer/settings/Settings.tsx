import './settings.css';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { queries } from '../engine/queries';
import { Dialog } from '../ui/Dialog';
import { Checkpoints } from './Checkpoints';
import { Connections } from './Connections';
import { General } from './General';
import { Places } from './Places';
import { Sources } from './Sources';

const PAGES = { Sources, Agents: Connections, Places, Checkpoints, General };

export function Settings({ firstPage = 'Sources' }: { firstPage?: keyof typeof PAGES }): ReactNode {
  const [page, setPage] = useState(firstPage);
  const { data: settings, error } = useQuery(queries.settings());
  const Page = PAGES[page];
  return (
    <Dialog title="Settings" className="settings">
      <div className="settings-pages">
        {(Object.keys(PAGES) as (keyof typeof PAGES)[]).map((name) => (
          <button
            key={name}
            type="button"
            className="side-item"
            aria-current={name === page}
            data-autofocus={name === page || undefined}
            onClick={() => setPage(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={page} className="dialog-body">
        {settings ? <Page settings={settings} /> : <p className="muted">{error?.message ?? 'Reading…'}</p>}
      </div>
    </Dialog>
  );
}
