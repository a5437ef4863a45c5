import './detail.css';
import { useQuery } from '@tanstack/react-query';
import { Check, ListChecks, MousePointerClick } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Row } from '../../shared/views';
import { count } from '../../shared/wording';
import { ChangesTab } from '../changes/ChangesTab';
import { useCommands } from '../commands/use-commands';
import { queries } from '../engine/queries';
import { setView, useView } from '../state/view';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { DocumentTab } from './DocumentTab';
import { Title, Toolbar } from './Header';
import { OverviewTab } from './OverviewTab';
import { ProblemsTab } from './ProblemsTab';
import { SessionCard } from './SessionCard';
import { Tabs } from './Tabs';
import { VerdictCard } from './VerdictCard';

const Body = memo(function Body({ row }: { row: Row }): ReactNode {
  const tab = useView((state) => state.tab);
  const { data: detail, error } = useQuery(queries.detail(row.id));
  const overview = useQuery(queries.overview(row.id));
  if (!detail) return error && <p className="muted">{error.message}</p>;
  return (
    <>
      {row.limit && detail.session && <SessionCard row={row} limit={row.limit} session={detail.session} />}
      <VerdictCard row={row} detail={detail} overview={overview.data} />
      <Tabs current={tab} problems={detail.problems} />
      <div className="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        {tab === 'overview' && (
          <OverviewTab detail={detail} overview={overview.data} failure={overview.error?.message} />
        )}
        {tab === 'changes' && <ChangesTab id={row.id} />}
        {tab === 'document' && <DocumentTab detail={detail} />}
        {tab === 'problems' && <ProblemsTab problems={detail.problems} />}
      </div>
    </>
  );
});

function Several({ amount }: { amount: number }): ReactNode {
  const { toggleDone } = useCommands();
  return (
    <Empty icon={ListChecks} title={`${count(amount, 'handoff')} selected`}>
      <div className="buttons">
        <Button tone="primary" icon={Check} onClick={() => toggleDone.run?.()}>
          {toggleDone.label}
        </Button>
        <Button onClick={() => setView({ several: [] })}>Cancel</Button>
      </div>
    </Empty>
  );
}

export function DetailPane({ row, several }: { row: Row | null; several: number }): ReactNode {
  return (
    <section className="detail" aria-label="Detail">
      {several > 0 ? (
        <Several amount={several} />
      ) : row ? (
        <>
          <Toolbar row={row} />
          <div key={row.id} className="detail-scroll" tabIndex={0} role="group" aria-label={row.title}>
            <div className="detail-body">
              <Title row={row} />
              <Boundary
                fallback={<p className="muted">This handoff could not be shown. Open its file to read it.</p>}
              >
                <Body row={row} />
              </Boundary>
            </div>
          </div>
        </>
      ) : (
        <Empty icon={MousePointerClick} title="No handoff selected">
          <p>Its verdict, changes and prompt show here.</p>
        </Empty>
      )}
    </section>
  );
}
