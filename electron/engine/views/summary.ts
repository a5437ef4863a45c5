import type { Row, Summary } from '../../../shared/rows';
import { isLive } from '../../../shared/tiers';

const RECENT_HANDOFFS = 8;

export function summaryOf(rows: Iterable<Row>): Summary {
  const open = [...rows].filter((row) => isLive(row, Date.now()));
  const recent = open.filter(({ hasPrompt }) => hasPrompt).sort((a, b) => (a.time < b.time ? 1 : -1));
  return { open: open.length, recent: recent.slice(0, RECENT_HANDOFFS) };
}
