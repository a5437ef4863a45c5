import './first-run.css';
import { useQuery } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { Agent } from '../../shared/agents';
import { count } from '../../shared/wording';
import { pickPlace } from '../commands/actions';
import { connect } from '../commands/settings';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { focusList } from '../list-model/focus';
import type { Group } from '../list-model/groups';
import { listedRepos, liveTasks } from '../list-model/repos';
import { useList } from '../list-model/store';
import { attempt } from '../state/feedback';
import { openDialog } from '../state/view';
import { Button } from '../ui/Button';
import { useShortPath } from '../ui/HomePath';

const namesOf = (agents: Agent[]): string =>
  new Intl.ListFormat('en-GB').format(agents.map(({ label }) => label));

const end = (): Promise<void> =>
  call('settings.setPreferences', { isWelcomed: true }).then(() => focusList());

/** Those that are installed and not connected. Undefined until that is known. */
function useUnconnected(): Agent[] | undefined {
  const installed = useQuery(queries.agents()).data?.filter(({ isInstalled }) => isInstalled);
  const connections = useQuery({ ...queries.connections(), enabled: Boolean(installed?.length) }).data;
  if (installed?.length === 0) return [];
  return connections?.flatMap(({ agent, state }) =>
    (state === 'none' || state === 'outdated') && installed?.some(({ id }) => id === agent.id) ? agent : [],
  );
}

function foundIn(groups: Group[]): string {
  const listed = listedRepos(groups, null, Date.now());
  const tasks = liveTasks(listed);
  const repos = listed.filter(({ path }) => path).length;
  if (tasks === 0) return groups.length > 0 ? 'We found handoffs, but no task is waiting.' : '';
  return `We found ${count(tasks, 'open task')}${repos > 0 ? ` in ${count(repos, 'repo')}` : ''}.`;
}

function Offer(): ReactNode {
  const groups = useDeferredValue(useList((list) => list.groups));
  const found = useMemo(() => foundIn(groups), [groups]);
  const unconnected = useUnconnected();
  const settings = useQuery(queries.settings()).data;
  const [isBusy, setBusy] = useState(false);
  const short = useShortPath();
  if (!unconnected || !settings) return null;
  const agents = settings.preferences.snapshots ? unconnected : [];
  if (!found && agents.length === 0) return null;
  const connectAll = (): void => {
    setBusy(true);
    const said = (notes: string[]): string => [`Connected ${namesOf(agents)}.`, ...notes].join(' ');
    attempt(
      connect(agents, true, said)
        .then(end)
        .finally(() => setBusy(false)),
    );
  };
  return (
    <section className="first-run" aria-label="First run">
      {agents.length > 0 && <ShieldCheck aria-hidden />}
      <div className="grow">
        {found && (
          <p>
            <strong>{found}</strong>{' '}
            <button type="button" className="link" onClick={() => pickPlace('folder')}>
              Add another folder…
            </button>
          </p>
        )}
        {agents.length > 0 && (
          <p>
            Connect {namesOf(agents)}, and we copy your uncommitted files to{' '}
            <code>{short(settings.dataFolder)}</code> at every turn, so that you can get back work that is
            wiped.{' '}
            <button
              type="button"
              className="link"
              onClick={() => openDialog({ kind: 'settings', page: 'Agents' })}
            >
              Details
            </button>
          </p>
        )}
      </div>
      <Button onClick={() => attempt(end())}>{agents.length > 0 ? 'Not now' : 'Got it'}</Button>
      {agents.length > 0 && (
        <Button tone="primary" disabled={isBusy} onClick={connectAll}>
          Connect
        </Button>
      )}
    </section>
  );
}

/** It lies below the list, so nothing moves when it comes or goes. */
export function FirstRun(): ReactNode {
  const isDue = useQuery({
    ...queries.status(),
    select: ({ isWelcomed, isScanning }) => !isWelcomed && !isScanning,
  }).data;
  return isDue && <Offer />;
}
