import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { someOf } from '../../shared/wording';
import { queries } from '../engine/queries';
import { openDialog } from '../state/view';

/** For an empty list, which may be empty only because the user has switched a source off. */
export function SourcesOff(): ReactNode {
  const sources = useQuery({ ...queries.status(), select: (status) => status.sources }).data ?? [];
  const off = sources.flatMap(({ isSwitchedOff, label }) => (isSwitchedOff ? label : []));
  if (off.length === 0) return null;
  return (
    <p>
      {off.length > 1 ? 'These sources are' : 'This source is'} switched off, so nothing from{' '}
      {off.length > 1 ? 'them' : 'it'} is listed: {someOf(off)}.{' '}
      <button
        type="button"
        className="link"
        onClick={() => openDialog({ kind: 'settings', page: 'Sources' })}
      >
        Show sources
      </button>
    </p>
  );
}
