import { useState, type ReactNode } from 'react';
import type { Preferences } from '../../shared/settings';
import type { SettingsView } from '../../shared/views';
import { size } from '../../shared/wording';
import { call, isMac } from '../engine/call';
import { Button } from '../ui/Button';
import { useShortPath } from '../ui/HomePath';
import { save, Setting, Switch, TextSetting } from './Setting';

type Flag = {
  [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never;
}[keyof Preferences];

const set = (change: Partial<Preferences>): Promise<void> => call('settings.setPreferences', change);

function Toggle({
  name,
  label,
  hint,
  settings,
}: {
  name: Flag;
  label: string;
  hint?: string;
  settings: SettingsView;
}): ReactNode {
  return (
    <Setting label={label} hint={hint}>
      <Switch label={label} isOn={settings.preferences[name]} onChange={(isOn) => set({ [name]: isOn })} />
    </Setting>
  );
}

export function General({ settings }: { settings: SettingsView }): ReactNode {
  const { theme, terminal } = settings.preferences;
  return (
    <>
      <Setting label="Appearance">
        <select
          aria-label="Appearance"
          defaultValue={theme}
          onChange={({ target }) => void save(set({ theme: target.value as Preferences['theme'] }))}
        >
          <option value="system">Follow the system</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </select>
      </Setting>
      {window.desk.platform !== 'win32' && (
        <Setting
          label="Terminal"
          hint={isMac ? 'An app that opens .command files' : "A program's name or path"}
        >
          <TextSetting
            label="Terminal"
            value={terminal}
            placeholder="The system's own"
            onChange={(value) => set({ terminal: value })}
          />
        </Setting>
      )}
      <Toggle
        settings={settings}
        name="keepInTray"
        label="Keep running in the tray"
        hint="Closing the window leaves checks and snapshots running"
      />
      <Toggle settings={settings} name="startAtLogin" label="Start at login" />
      <Toggle settings={settings} name="notifyNew" label="Notify of a new handoff" />
      <Toggle settings={settings} name="notifyLost" label="Notify of lost work" />
      <Toggle settings={settings} name="notifyDrift" label="Notify of drift" />
    </>
  );
}

export function Snapshots({ settings }: { settings: SettingsView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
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
      <Setting label="Data folder" hint={short(settings.dataFolder)} />
    </>
  );
}
