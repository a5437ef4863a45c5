import { useOptimistic, useTransition, type ReactNode } from 'react';
import type { Preferences } from '../../shared/settings';
import type { SettingsView } from '../../shared/status';
import { setPreference, showSettings } from '../commands/settings';
import { attempt } from '../state/feedback';
import { useSavedText } from '../ui/use-saved-text';

/** Waits for a change, then shows the settings as they now are. */
export async function save(change: Promise<unknown>): Promise<void> {
  attempt(change);
  await change.catch(() => undefined);
  await showSettings();
}

export function Setting({
  label,
  hint,
  children,
}: {
  label: ReactNode;
  hint?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="setting">
      <div className="grow">
        <div className="setting-label">{label}</div>
        {hint && <div className="note">{hint}</div>}
      </div>
      {children}
    </div>
  );
}

export function Switch({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => Promise<unknown>;
}): ReactNode {
  const [shown, show] = useOptimistic(isOn);
  const [, startTransition] = useTransition();
  const flip = (): void =>
    startTransition(() => {
      show(!shown);
      return save(onChange(!shown));
    });
  return <input type="checkbox" role="switch" aria-label={label} checked={shown} onChange={flip} />;
}

export function TextSetting({
  label,
  value,
  placeholder,
  onChange,
}: {
  label: string;
  value: string;
  placeholder: string;
  onChange: (value: string) => Promise<unknown>;
}): ReactNode {
  const { field, commit } = useSavedText(`setting ${label}`, value, (text) =>
    onChange(text).then(showSettings),
  );
  return (
    <input
      aria-label={label}
      placeholder={placeholder}
      {...field}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    />
  );
}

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
