import type { ReactNode } from 'react';
import type { Preferences } from '../../shared/settings';
import type { SettingsView } from '../../shared/status';
import { isMac } from '../engine/call';
import { save, Setting, TextSetting } from './Setting';
import { setPreferences, Toggle } from './Toggle';

export function General({ settings }: { settings: SettingsView }): ReactNode {
  const { theme, terminal } = settings.preferences;
  return (
    <>
      <Setting label="Appearance">
        <select
          aria-label="Appearance"
          defaultValue={theme}
          onChange={({ target }) =>
            void save(setPreferences({ theme: target.value as Preferences['theme'] }))
          }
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
            onChange={(value) => setPreferences({ terminal: value })}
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
