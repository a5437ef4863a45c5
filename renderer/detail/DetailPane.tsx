import './detail.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { AlarmClock, Check, ListChecks, MousePointerClick } from 'lucide-react';
import { memo, useDeferredValue, type ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { count } from '../../shared/wording';
import { ChangesTab } from '../changes/ChangesTab';
import { ThenAndNow } from '../changes/ThenAndNow';
import { CommandButton } from '../commands/CommandButton';
import { queries } from '../engine/queries';
import { changeSelection, selectedFold, selectedRow, selectedRows, useList } from '../list-model/store';
import { useView } from '../state/view';
import { MarkingStale } from '../text/StalePaths';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Section } from '../ui/Section';
import { DocumentTab } from './DocumentTab';
import { FoldDetail } from './FoldDetail';
import { HistoryTab } from './HistoryTab';
import { OverviewTab } from './OverviewTab';
import { ProblemsTab } from './ProblemsTab';
import { SessionCard } from './SessionCard';
import { Tabs } from './Tabs';
import { Title } from './Title';
import { Toolbar } from './Toolbar';
import { VerdictCard } from './VerdictCard';

const Body = memo(function Body({ row }: { row: Row }): ReactNode {
  const tab = useView((state) => state.tab);
  // A newer handoff of the task must not take away the field that is being typed in.
  const { data: detail, error } = useQuery({ ...queries.detail(row.id), placeholderData: keepPreviousData });
  const overview = useQuery(queries.overview(row.id));
  if (!detail) return error && <p className="muted">{error.message}</p>;
  const history = <HistoryTab id={row.id} lost={detail.loss?.checkpoint} />;
  if (row.hasNoHandoff)
    return (
      <>
        <VerdictCard row={row} detail={detail} overview={overview.data} />
        <Section heading="History">{history}</Section>
      </>
    );
  return (
    <>
      {row.ending && <SessionCard ending={row.ending} resetsAt={row.resetsAt} />}
      <VerdictCard row={row} detail={detail} overview={overview.data} />
      <Tabs current={tab} problems={detail.problems} />
      <div className="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <MarkingStale id={row.id} files={detail.drift?.staleFiles}>
          {tab === 'overview' && (
            <OverviewTab
              row={row}
              detail={detail}
              overview={overview.data}
              failure={overview.error?.message}
            />
          )}
          {tab === 'document' && <DocumentTab detail={detail} />}
        </MarkingStale>
        {tab === 'changes' && (
          <>
            <ThenAndNow detail={detail} />
            <ChangesTab id={row.id} />
          </>
        )}
        {tab === 'history' && history}
        {tab === 'problems' && <ProblemsTab problems={detail.problems} />}
      </div>
    </>
  );
});

function Several(): ReactNode {
  const amount = useList((list) => selectedRows(list).length);
  return (
    <Empty icon={ListChecks} title={`${count(amount, 'task')} selected`}>
      <div className="buttons">
        <CommandButton command="toggleDone" tone="primary" icon={Check} />
        <CommandButton command="snooze" icon={AlarmClock} />
        <Button onClick={() => changeSelection({ kind: 'one' })}>Cancel</Button>
      </div>
    </Empty>
  );
}

export function DetailPane(): ReactNode {
  const isSeveral = useList(({ selection }) => selection.several.length > 0);
  const hasRows = useList(({ items }) => items.length > 0);
  const fold = useList(selectedFold);
  // The list answers a key first, and the detail follows.
  const row = useDeferredValue(useList(selectedRow));
  return (
    <section className="detail" aria-label="Detail">
      {isSeveral ? (
        <Several />
      ) : fold ? (
        <FoldDetail item={fold} />
      ) : row ? (
        <>
          <Toolbar row={row} />
          <div key={row.task} className="detail-scroll" tabIndex={0} role="group" aria-label={row.title}>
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
        hasRows && (
          <Empty icon={MousePointerClick} title="No task selected">
            <p>Its verdict, changes and prompt show here.</p>
          </Empty>
        )
      )}
    </section>
  );
}
