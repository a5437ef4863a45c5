import { useState, type ReactNode } from 'react';
import type { SettingsView } from '../../shared/status';
import { size, someOf } from '../../shared/wording';
import { call } from '../engine/call';
import { useList } from '../list-model/store';
import { Button } from '../ui/Button';
import { Warnings } from '../ui/Callout';
import { useShortPath } from '../ui/HomePath';
import { save, Setting } from './Setting';
import { Toggle } from './Toggle';

export function Snapshots({ settings }: { settings: SettingsView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const all = useList((list) => list.all);
  const lost = isAsking
    ? [...all.values()].filter(({ isLost }) => isLost).map(({ title }) => `“${title}”`)
    : [];
  const short = useShortPath();
  const clear = (): void => {
    setAsking(false);
    void save(call('settings.clearSnapshots'));
  };
  return (
    <>
      <Toggle
        settings={settings}
        name="snapshots"
        label="Keep snapshots"
        hint="A private copy of each handoff's uncommitted files, so that we can show what changed and give lost work back"
      />
      <Setting
        label={`${size(settings.snapshotBytes)} in use`}
        hint={
          isAsking
            ? 'Work that exists only in a snapshot will be gone for good.'
            : 'Up to 10 MiB a file, 100 MiB a handoff and 1 GiB in all. Each is removed 30 days after its handoff is done or gone.'
        }
      >
        {isAsking && <Button onClick={clear}>Delete them</Button>}
        <Button disabled={settings.snapshotBytes === 0} onClick={() => setAsking(!isAsking)}>
          {isAsking ? 'Cancel' : 'Clear…'}
        </Button>
      </Setting>
      {lost.length > 0 && <Warnings warnings={[`Lost work has not been rescued: ${someOf(lost, 10)}.`]} />}
      <Setting label="Data folder" hint={short(settings.dataFolder)} />
    </>
  );
}
