import { create } from 'zustand';
import type { EngineHealth } from '../../shared/api/engine';
import type { Push } from '../../shared/api/page';
import type { Status } from '../../shared/status';
import { addPlace } from '../commands/actions';
import { runFromMenu } from '../commands/menu';
import { keys, queryClient, refetch } from '../engine/queries';
import { select } from '../list-model/navigation';
import { searchAgain } from '../list-model/search';
import { relist, useList } from '../list-model/store';
import { applyRows, dropVerdicts } from '../list-model/updates';
import { attempt, dismissError, toast, useFeedback } from '../state/feedback';

export const useHealth = create<{ health: EngineHealth }>(() => ({ health: 'running' }));

function setHealth(health: EngineHealth): void {
  useHealth.setState({ health });
  if (health !== 'running') dropVerdicts();
  void queryClient.resetQueries({ queryKey: keys.handoffs });
  if (health !== 'running') return;
  // What was asked for meanwhile has failed.
  dismissError();
  searchAgain();
  void queryClient.invalidateQueries({ predicate: ({ state }) => state.error !== null });
}

export function setStatus(status: Status): void {
  queryClient.setQueryData(keys.status, status);
  void queryClient.invalidateQueries({ queryKey: keys.settings });
  if (status.sort !== useList.getState().sort) relist({ sort: status.sort }, { kind: 'top' });
}

/** `onRows` is called after each whole update of the rows, and when none is to be expected. */
export function followPushes(onRows: () => void): void {
  window.desk.onPush((json) => {
    const push = JSON.parse(json) as Push;
    switch (push.kind) {
      case 'rows':
        return applyRows(push.update) && onRows();
      case 'health':
        setHealth(push.health);
        return onRows();
      case 'status':
        return setStatus(push.status);
      case 'checked':
        return void refetch(keys.handoff(push.id));
      case 'select':
        return select(push.id);
      case 'open':
        return attempt(addPlace(push.path));
      case 'message':
        return toast(push.text);
      case 'news':
        return useFeedback.setState({ news: { text: push.text, show: () => select(push.id) } });
      case 'command':
        return runFromMenu(push.command, push.target);
    }
  });
}
