import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Form } from '../../shared/draft';
import { clip, someOf } from '../../shared/wording';
import { queries } from '../engine/queries';
import { useList } from '../list-model/store';
import { draftOf } from './draft';

/** The ids of the tasks that a handoff from this form would supersede. */
export function useSuperseded(repo: string | null, form: Form): string[] {
  const enabled = repo !== null && form.title.trim() !== '';
  const { data } = useQuery({
    ...queries.superseded(repo ?? '', draftOf({ ...form, nextStep: form.nextStep.trim() || '…' })),
    enabled,
    placeholderData: keepPreviousData,
  });
  return (enabled && data) || [];
}

interface Props {
  ids: string[];
  keepsBoth: boolean;
  onChange: (keepsBoth: boolean) => void;
}

export function Superseded({ ids, keepsBoth, onChange }: Props): ReactNode {
  const all = useList((list) => list.all);
  const names = someOf(ids.map((id) => `“${clip(all.get(id)?.title ?? 'an earlier handoff', 60)}”`));
  const isOne = ids.length === 1;
  return (
    <div className="callout blue superseded-note" role="status">
      <p className="grow">
        {keepsBoth
          ? `This starts a new task, and ${names} ${isOne ? 'stays' : 'stay'} open.`
          : `This supersedes ${names}, and takes ${isOne ? 'its' : 'their'} place in the list.`}
      </p>
      <label>
        <input type="checkbox" checked={keepsBoth} onChange={({ target }) => onChange(target.checked)} />
        {isOne ? 'Keep both' : 'Keep all'}
      </label>
    </div>
  );
}
