import { useState, type ReactNode } from 'react';
import type { SettingsView } from '../../shared/status';
import { size, someOf } from '../../shared/wording';
import { changeSettings } from '../commands/settings';
import { call } from '../engine/call';
import { useList } from '../list-model/store';
import { recordChange } from '../state/undo';
import { Button } from '../ui/Button';
import { Warnings } from '../ui/Callout';
import { useShortPath } from '../ui/HomePath';
import { Section } from '../ui/Section';
import { useShowMore } from '../ui/ShowMore';
import { save, Setting, Switch, Toggle } from './Setting';

const REPOS_AT_FIRST = 5;

export function Checkpoints({ settings }: { settings: SettingsView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const all = useList((list) => list.all);
  const lost = isAsking
    ? [...all.values()].filter(({ isLost }) => isLost).map(({ title }) => `“${title}”`)
    : [];
  const [repos, moreRepos] = useShowMore(settings.repos, REPOS_AT_FIRST, 'repo');
  const short = useShortPath();
  const clear = (): void => {
    setAsking(false);
    const work = call('settings.clearSnapshots');
    recordChange(work, { what: 'deleting the checkpoints', undo: null });
    void save(work);
  };
  return (
    <>
      <Toggle
        settings={settings}
        name="snapshots"
        label="Keep checkpoints"
        hint="A private copy of your uncommitted files at each handoff and each turn of an agent, and of the handoff itself. Lost work can be got back only from these"
      />
      <Setting
        label={`${size(settings.snapshotBytes)} in use`}
        hint={
          isAsking
            ? 'Work that exists only in a checkpoint will be gone for good, and so will the texts of parked tasks.'
            : 'Up to 10 MiB a file, 100 MiB a checkpoint and 1 GiB in all. All are kept for a week, and then thinned out.'
        }
      >
        {isAsking && <Button onClick={clear}>Delete them</Button>}
        <Button disabled={settings.snapshotBytes === 0} onClick={() => setAsking(!isAsking)}>
          {isAsking ? 'Cancel' : 'Clear…'}
        </Button>
      </Setting>
      {lost.length > 0 && <Warnings warnings={[`Lost work has not been rescued: ${someOf(lost, 10)}.`]} />}
      <Setting label="Data folder" hint={short(settings.dataFolder)} />
      {settings.preferences.snapshots && repos.length > 0 && (
        <div className="kept-repos">
          <Section heading="Keep them in these repos">
            <div>
              {repos.map(({ id, path, isKept }) => (
                <Setting key={id} label={short(path)}>
                  <Switch
                    label={`Keep checkpoints of ${short(path)}`}
                    isOn={isKept}
                    onChange={(isOn) =>
                      changeSettings(`switching checkpoints ${isOn ? 'on' : 'off'} in ${short(path)}`, () =>
                        call('settings.setKept', { id, isKept: isOn }),
                      )
                    }
                  />
                </Setting>
              ))}
            </div>
            {moreRepos}
          </Section>
        </div>
      )}
    </>
  );
}
