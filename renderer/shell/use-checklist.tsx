import './checklist.css';
import { useState, type ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { StandingLabel } from '../list-model/Standing';
import { useList } from '../list-model/store';
import { useShowMore } from '../ui/ShowMore';

const ROWS_PER_STEP = 100;

interface Options {
  /** At first. */
  isTicked?: (row: Row) => boolean;
  labelOf?: (row: Row) => ReactNode;
}

const standingLabel = (row: Row): ReactNode => <StandingLabel row={row} />;

/** The tasks that an action is about to change, as they are now. None is added while it shows. */
export function useChecklist(
  asked: Row[],
  { isTicked = () => true, labelOf = standingLabel }: Options = {},
): [chosen: Row[], list: ReactNode] {
  const all = useList((list) => list.all);
  const [spared, setSpared] = useState(() => asked.flatMap((row) => (isTicked(row) ? [] : row.id)));
  const rows = asked.flatMap(({ id }) => all.get(id) ?? []);
  const [shown, more] = useShowMore(rows, ROWS_PER_STEP, 'task');
  const toggle = (id: string): void =>
    setSpared(spared.includes(id) ? spared.filter((other) => other !== id) : [...spared, id]);
  const list = (
    <div>
      <ul className="checklist">
        {shown.map((row) => (
          <li key={row.id}>
            <label title={row.title}>
              <input type="checkbox" checked={!spared.includes(row.id)} onChange={() => toggle(row.id)} />
              <span className="truncate">{row.title}</span>
              <span className="note truncate grow">{row.repo?.name}</span>
              {labelOf(row)}
            </label>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
  return [rows.filter(({ id }) => !spared.includes(id)), list];
}
