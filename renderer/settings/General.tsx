import type { ReactNode } from 'react';
import type { Preferences } from '../../shared/settings';
import type { SettingsView } from '../../shared/status';
import { setPreference } from '../commands/settings';
import { isMac } from '../engine/call';
import { Setting, TextSetting, Toggle } from './Setting';

export function General({ settings }: { settings: SettingsView }): ReactNode {
  const { theme, terminal } = settings.preferences;
  return (
    <>
      <Setting label="Appearance">
        <select
          aria-label="Appearance"
          defaultValue={theme}
          onChange={({ target }) =>
            void setPreference('theme', {
              from: theme,
              to: target.value as Preferences['theme'],
              label: 'Appearance',
            })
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
            onChange={(to) => setPreference('terminal', { from: terminal, to, label: 'Terminal' })}
          />
        </Setting>
      )}
      <Toggle
        settings={settings}
        name="keepInTray"
        label="Keep running in the tray"
        hint="Closing the window leaves checks and checkpoints running"
      />
      <Toggle settings={settings} name="startAtLogin" label="Start at login" />
      <Toggle settings={settings} name="notifyNew" label="Notify of a new handoff" />
      <Toggle settings={settings} name="notifyLost" label="Notify of lost work" />
      <Toggle settings={settings} name="notifyDrift" label="Notify of drift" />
    </>
  );
}
