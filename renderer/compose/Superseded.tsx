import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import type { Draft } from '../../shared/draft';
import { clip, someOf } from '../../shared/wording';
import { queries } from '../engine/queries';
import { useList } from '../list-model/store';

const TYPING_PAUSE_MS = 200;

/** The ids of the tasks that the draft would supersede, as of the last pause in the typing. */
export function useSuperseded(repo: string | null, draft: Draft): string[] {
  const json = JSON.stringify({ ...draft, nextStep: draft.nextStep.trim() || '…' });
  const [asked, setAsked] = useState(json);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(json), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [json]);
  const settled = JSON.parse(asked) as Draft;
  const enabled = repo !== null && settled.title.trim() !== '';
  const { data } = useQuery({
    ...queries.superseded(repo ?? '', settled),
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
