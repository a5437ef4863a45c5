// Live data. A subscriber to a state gets it at once, and again whenever it has changed.
import type { Preferences } from '../settings';
import type { Status } from '../status';
import type { News, RowUpdate, Summary } from '../rows';
import { ROW, STATUS, type Exact } from './exact';

export interface Updates {
  /** All rows first, and then those that have changed. */
  rows: RowUpdate;
  status: Status;
  summary: Summary;
  preferences: Preferences;
  /** These handoffs were read or checked again. A diff may differ even where the row does not. */
  changed: string[];
  /** What has just happened, of one kind. */
  news: News[];
}

export type Subscription = keyof Updates;

export const SUBSCRIPTIONS: { [S in Subscription]: { exact?: Exact<Updates[S]> } } = {
  rows: { exact: { rows: ROW } },
  status: { exact: STATUS },
  summary: { exact: { recent: ROW } },
  preferences: { exact: true },
  changed: { exact: true },
  news: {},
};
