import { create } from 'zustand';
import type { EngineHealth } from '../../shared/api/engine';
import type { Row } from '../../shared/views';
import { keys, queryClient, type Rows } from './queries';

export const useHealth = create<{ health: EngineHealth }>(() => ({ health: 'running' }));

const withoutVerdict = (row: Row): Row => ({
  ...row,
  badge: 'checking',
  summary: '',
  isLost: false,
});

/** While the engine is down nobody watches the repos, so no verdict may stay on show. */
export function setHealth(health: EngineHealth): void {
  useHealth.setState({ health });
  if (health !== 'running') {
    queryClient.setQueryData<Rows>(
      keys.rows,
      (rows) => rows && new Map([...rows].map(([id, row]) => [id, withoutVerdict(row)])),
    );
  }
  void queryClient.resetQueries({ queryKey: keys.handoffs });
  // What was asked for meanwhile has failed.
  if (health === 'running')
    void queryClient.invalidateQueries({ predicate: ({ state }) => state.error !== null });
}
