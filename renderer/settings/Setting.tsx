import { useOptimistic, useTransition, type ReactNode } from 'react';
import { showSettings } from '../commands/settings';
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
