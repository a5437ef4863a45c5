import './detail.css';
import { useQuery } from '@tanstack/react-query';
import { AlarmClock, Archive, Check, ListChecks, MousePointerClick } from 'lucide-react';
import { memo, useDeferredValue, type ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { count } from '../../shared/wording';
import { ChangesTab } from '../changes/ChangesTab';
import { CommandButton } from '../commands/CommandButton';
import { markManyDone } from '../commands/marks';
import { queries } from '../engine/queries';
import { DORMANT_LABEL, type DormantItem } from '../list-model/items';
import { setUnfolded } from '../list-model/navigation';
import { changeSelection, selectedLine, selectedRow, selectedRows, useList } from '../list-model/store';
import { useView } from '../state/view';
import { MarkingStale } from '../text/StalePaths';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Section } from '../ui/Section';
import { DocumentTab } from './DocumentTab';
import { Title, Toolbar } from './Header';
import { HistoryTab } from './HistoryTab';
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
      {row.ending && detail.session && <SessionCard row={row} ending={row.ending} session={detail.session} />}
      <VerdictCard row={row} detail={detail} overview={overview.data} />
      <Tabs current={tab} problems={detail.problems} />
      <div className="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <MarkingStale id={row.id} files={detail.drift?.staleFiles}>
          {tab === 'overview' && (
            <OverviewTab detail={detail} overview={overview.data} failure={overview.error?.message} />
          )}
          {tab === 'document' && <DocumentTab detail={detail} />}
        </MarkingStale>
        {tab === 'changes' && <ChangesTab id={row.id} />}
        {tab === 'history' && history}
        {tab === 'problems' && <ProblemsTab problems={detail.problems} />}
      </div>
    </>
  );
});

function Several(): ReactNode {
  const amount = useList((list) => selectedRows(list).length);
  return (
    <Empty icon={ListChecks} title={`${count(amount, 'handoff')} selected`}>
      <div className="buttons">
        <CommandButton command="toggleDone" tone="primary" icon={Check} />
        <CommandButton command="snooze" icon={AlarmClock} />
        <Button onClick={() => changeSelection({ kind: 'one' })}>Cancel</Button>
      </div>
    </Empty>
  );
}

function Dormant({ item: { key, repo, rows, isUnfolded } }: { item: DormantItem }): ReactNode {
  return (
    <Empty icon={Archive} title={DORMANT_LABEL}>
      <p>
        {count(rows.length, 'handoff')} {repo ? `in ${repo.name}` : 'with no repo'}. They are still checked,
        and lost work brings one back to the list.
      </p>
      <div className="buttons">
        <Button onClick={() => setUnfolded(key, !isUnfolded)}>
          {isUnfolded ? 'Fold them' : 'Show them'}
        </Button>
        <Button icon={Check} onClick={() => markManyDone(DORMANT_LABEL, rows)}>
          Mark them done…
        </Button>
      </div>
    </Empty>
  );
}

export function DetailPane(): ReactNode {
  const isSeveral = useList(({ selection }) => selection.several.length > 0);
  const hasRows = useList(({ items }) => items.length > 0);
  const dormant = useList((list) => {
    const line = selectedLine(list);
    return line?.kind === 'dormant' ? line : null;
  });
  // The list answers a key first, and the detail follows.
  const row = useDeferredValue(useList(selectedRow));
  return (
    <section className="detail" aria-label="Detail">
      {isSeveral ? (
        <Several />
      ) : dormant ? (
        <Dormant item={dormant} />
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
        hasRows && (
          <Empty icon={MousePointerClick} title="No handoff selected">
            <p>Its verdict, changes and prompt show here.</p>
          </Empty>
        )
      )}
    </section>
  );
}
