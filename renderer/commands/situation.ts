import type { Agent } from '../../shared/agents';
import type { Detail } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import { detailOf, queries, queryClient } from '../engine/queries';
import { rowsIn } from '../list-model/groups';
import type { FoldItem } from '../list-model/items';
import { selectedFold, selectedRows, useList, type ListState } from '../list-model/store';
import { useUndos } from '../state/undo';
import { useView } from '../state/view';

/** All that a command may depend on, as it is at one moment. */
export interface Situation {
  list: ListState;
  /** The selected rows, and the same where that is just one. */
  targets: Row[];
  one: Row | null;
  /** Set where the selected line stands for folded tasks. */
  fold: FoldItem | null;
  detail: Detail | undefined;
  /** The one that was used last. */
  agent: Agent | null;
  /** What Undo would undo. */
  lastChange: string | undefined;
}

export function situationNow(): Situation {
  const list = useList.getState();
  // A key must not act on a row that is out of view.
  const { showsLeftBehind } = useView.getState();
  const targets = showsLeftBehind ? [] : selectedRows(list);
  const one = list.selection.several.length > 0 ? null : (targets[0] ?? null);
  return {
    list,
    targets,
    one,
    fold: showsLeftBehind ? null : selectedFold(list),
    detail: one ? queryClient.getQueryData(queries.detail(one.id).queryKey) : undefined,
    agent: queryClient.getQueryData(queries.status().queryKey)?.agent ?? null,
    lastChange: useUndos.getState().undos.at(-1)?.what,
  };
}

export async function withDetail(situation: Situation): Promise<Situation> {
  const { one } = situation;
  return one ? { ...situation, detail: await detailOf(one.id) } : situation;
}

/** Those of the repo that is chosen in the sidebar, or all. */
export const rowsInScope = ({ list: { groups, repoKey } }: Situation): Row[] => rowsIn(groups, repoKey);
