import type { KeyboardEvent, ReactNode } from 'react';
import { hasErrors, type Problem } from '../../shared/handoff';
import { capitalize } from '../../shared/wording';
import { setView, type Tab } from '../state/view';

const TABS: Tab[] = ['overview', 'changes', 'document', 'problems', 'history'];

export function Tabs({ current, problems }: { current: Tab; problems: Problem[] }): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = event.key === 'ArrowRight' ? 1 : event.key === 'ArrowLeft' ? -1 : 0;
    const tab = TABS.at((TABS.indexOf(current) + step) % TABS.length);
    if (step === 0 || !tab) return;
    setView({ tab, sourceLine: null });
    document.getElementById(`tab-${tab}`)?.focus();
  };
  return (
    <div className="tabs" role="tablist" aria-label="Detail" onKeyDown={onKeyDown}>
      {TABS.map((tab) => (
        <button
          key={tab}
          id={`tab-${tab}`}
          type="button"
          role="tab"
          aria-selected={tab === current}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => setView({ tab, sourceLine: null })}
        >
          {capitalize(tab)}
          {tab === 'problems' && problems.length > 0 && (
            <span className={`tag ${hasErrors(problems) ? 'red' : 'amber'}`}>{problems.length}</span>
          )}
        </button>
      ))}
    </div>
  );
}
