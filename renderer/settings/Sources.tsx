import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { count } from '../../shared/wording';
import { changeSettings } from '../commands/settings';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { Setting, Switch, TextSetting } from './Setting';

export function Sources(): ReactNode {
  const sources = useQuery(queries.status()).data?.sources ?? [];
  return sources.map(
    ({ format, label, where, isOn, count: amount, status, hasFailed, override, options }) => (
      <div key={format} role="group" aria-label={label} className="source">
        <Setting
          label={
            <>
              {label}{' '}
              <span className="note">
                {isOn ? `${count(amount, 'handoff')}${hasFailed ? '' : ` · ${status}`}` : status}
              </span>
            </>
          }
          hint={where}
        >
          <Switch
            label={label}
            isOn={isOn}
            onChange={(turnOn) =>
              changeSettings(`switching ${label} ${turnOn ? 'on' : 'off'}`, () =>
                call('settings.setSource', { format, isOn: turnOn }),
              )
            }
          />
        </Setting>
        {hasFailed && <p className="amber toned source-fault">{status}</p>}
        {override && <p className="note source-fault">{override}</p>}
        {options.length > 0 && (
          <div className="source-options">
            {options.map(({ name, ...field }) => (
              <label key={name}>
                <span className="note">{field.label}</span>
                <TextSetting
                  {...field}
                  onChange={(value) =>
                    changeSettings(`changing “${field.label}”`, () =>
                      call('settings.setSource', { format, options: { [name]: value } }),
                    )
                  }
                />
              </label>
            ))}
          </div>
        )}
      </div>
    ),
  );
}
