import type { ReactNode } from 'react';
import type { Preferences } from '../../shared/settings';
import type { SettingsView } from '../../shared/status';
import { setPreference } from '../commands/settings';
import { Setting, Switch } from './Setting';

type Flag = {
  [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never;
}[keyof Preferences];

export function Toggle({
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
      <Switch
        label={label}
        isOn={settings.preferences[name]}
        onChange={(to) => setPreference(name, { from: !to, to, label })}
      />
    </Setting>
  );
}
