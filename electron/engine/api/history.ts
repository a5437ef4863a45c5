import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import type { Timeline } from '../../../shared/history';
import { typedPath } from '../../common/system/path-forms';
import { linkStatOf, realPathOfAny } from '../base/files';
import type { Desk } from '../desk/desk';
import type { Checkpoint } from '../model/checkpoint';
import { folderHistory, stepDiffOf, stepsOf, taskHistory } from '../views/history';
import { missingLinesOf } from '../views/missing-lines';
import { textOfRevision } from '../views/revisions';
import type { Actions, Context } from './context';
import { checkpointNamed, namesFolder } from './targets';

function checkpointIn({ store }: Desk, id: string): Checkpoint {
  const checkpoint = store.read(id);
  if (!checkpoint) throw new DeskError('not-found', 'That checkpoint is no longer there.');
  return checkpoint;
}

async function list({ target, compared }: Input<'history.list'>, { door }: Context): Promise<Timeline> {
  const desk = door.desk();
  await desk.open();
  const path = realPathOfAny(typedPath(target));
  const isGoneFolder = !linkStatOf(path) && desk.store.worktrees().some(({ root }) => root === path);
  if (namesFolder(target) || isGoneFolder) return folderHistory(desk, path, compared);
  const checkpoint = await checkpointNamed(target, desk);
  if (checkpoint) return folderHistory(desk, checkpoint.root, compared);
  const found = await door.find(target);
  return taskHistory(found.desk, found.entry, compared);
}

export const historyActions = {
  'history.list': list,
  'history.revision': ({ id }, { live: { desk } }) => {
    const revision = desk.tasks.revision(id);
    const text = revision && textOfRevision(desk, revision);
    return text ? { text, note: null } : { text: '', note: 'We have no copy of this revision.' };
  },
  'history.steps': ({ id }, { live: { desk } }) => stepsOf(desk.store, checkpointIn(desk, id)),
  'history.stepDiff': ({ id, index }, { live: { desk } }) => stepDiffOf(desk, checkpointIn(desk, id), index),
  'handoff.missingLines': ({ id }, { live: { desk }, signal }) =>
    missingLinesOf(desk, desk.entry(id), signal),
} satisfies Actions;
