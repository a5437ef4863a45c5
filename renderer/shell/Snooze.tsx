import './snooze.css';
import { useState, type ReactNode } from 'react';
import { isOpen } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { count } from '../../shared/wording';
import { snooze } from '../commands/marks';
import { useList } from '../list-model/store';
import { closeDialog } from '../state/view';
import { dayAndTime } from '../ui/Age';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { useChecklist } from './use-checklist';

function startOfDay(daysAhead: number): Date {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + daysAhead);
}

/** As a date field writes it. */
const dayOf = (date: Date): string =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

const resetsAhead = (rows: Iterable<Row>): number[] =>
  [...rows]
    .map(({ resetsAt, state }) => (isOpen(state) ? Date.parse(resetsAt ?? '') : 0))
    .filter((time) => time > Date.now())
    .sort((a, b) => a - b);

/** A limit that stopped one session holds for the user's other tasks too. */
function timesFor(rows: Row[]): [label: string, time: Date][] {
  const [own, other] = [resetsAhead(rows).at(-1), resetsAhead(useList.getState().all.values())[0]];
  const days: [string, Date][] = [
    ['Tomorrow', startOfDay(1)],
    ['In a week', startOfDay(7)],
  ];
  if (own) return [['When the limit resets', new Date(own)], ...days];
  return other ? [...days, ['When your agent’s limit resets', new Date(other)]] : days;
}

export function Snooze({ rows }: { rows: Row[] }): ReactNode {
  const [chosen, list] = useChecklist(rows);
  const [times] = useState(() => timesFor(rows));
  const [day, setDay] = useState('');
  const until = (time: Date): void => {
    closeDialog();
    snooze(chosen, time.toISOString());
  };
  return (
    <Dialog title={rows.length > 1 ? `Snooze ${count(chosen.length, 'task')}` : 'Snooze'} className="snooze">
      <div className="dialog-body stack">
        {rows.length > 1 ? list : <strong>{rows[0]?.title}</strong>}
        <div className="snooze-times">
          {times.map(([label, time]) => (
            <Button key={label} data-autofocus disabled={chosen.length === 0} onClick={() => until(time)}>
              {label} <span className="muted">{dayAndTime(time.toISOString())}</span>
            </Button>
          ))}
        </div>
        <p className="note">Lost work brings a snoozed task back at once.</p>
      </div>
      <form
        className="dialog-foot"
        onSubmit={(event) => {
          event.preventDefault();
          until(new Date(`${day}T00:00`));
        }}
      >
        <label htmlFor="day" className="grow">
          Or until
        </label>
        <input
          id="day"
          type="date"
          min={dayOf(startOfDay(1))}
          max="9999-01-01"
          value={day}
          onChange={({ target }) => setDay(target.value)}
        />
        <Button type="submit" tone="primary" disabled={!day || chosen.length === 0}>
          Snooze
        </Button>
      </form>
    </Dialog>
  );
}
