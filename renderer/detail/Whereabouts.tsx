// Where a task is checked, and the ways to say that it is elsewhere.
import { Check, FolderSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Detail, Overview } from '../../shared/detail';
import { count } from '../../shared/wording';
import { changeSettings, forgetLocation } from '../commands/settings';
import { call } from '../engine/call';
import { attempt, toast } from '../state/feedback';
import { attemptChange } from '../state/undo';
import { Button } from '../ui/Button';
import { useShortPath } from '../ui/HomePath';

const MAX_SUGGESTIONS = 3;

function Worktrees({ detail: { id, whereabouts } }: { detail: Detail }): ReactNode {
  const short = useShortPath();
  const before = whereabouts.worktrees.find(({ isChosen }) => isChosen)?.id ?? null;
  const choose = (worktree: string) => () =>
    attemptChange(call('handoff.chooseWorktree', { id, worktree }), {
      what: 'choosing the worktree',
      isChange: () => worktree !== before,
      undo: () => call('handoff.chooseWorktree', { id, worktree: before }),
    });
  return (
    <>
      <p className="note">The handoff does not name its worktree. Which one is it about?</p>
      <div className="buttons" role="group" aria-label="Worktree">
        {whereabouts.worktrees.map(({ id: worktree, path, isChosen }) => (
          <Button
            key={worktree}
            className="shrinks"
            title={path}
            icon={isChosen ? Check : undefined}
            aria-pressed={isChosen}
            onClick={choose(worktree)}
          >
            <span className="truncate">{short(path)}</span>
          </Button>
        ))}
      </div>
    </>
  );
}

function Locate({
  detail: { id, whereabouts, drift },
  overview,
}: {
  detail: Detail;
  overview?: Overview;
}): ReactNode {
  const short = useShortPath();
  const { choice } = whereabouts;
  const offer = overview?.parentOffer;
  const locate =
    (clone: string | null, isForParent = false) =>
    () =>
      attempt(
        changeSettings('locating the repo', () => call('handoff.locate', { id, clone, isForParent })).then(
          (warning) => warning && toast(warning),
        ),
      );
  const size = drift?.fix ? '' : 'small';
  return (
    <div className="buttons">
      {overview?.suggestions.slice(0, MAX_SUGGESTIONS).map(({ id: clone, path, holdsCommit }) => (
        <Button key={clone} className="shrinks" title={path} onClick={locate(clone)}>
          <span className="truncate">Use {short(path)}</span>
          {!holdsCommit && <span className="muted">(same name)</span>}
        </Button>
      ))}
      {offer && (
        <Button
          className={`shrinks ${size}`}
          title={`This also locates ${count(offer.others, 'other handoff')}`}
          onClick={locate(offer.clone, true)}
        >
          <span className="truncate">
            Use {short(offer.to)} for all of {offer.from}
          </span>
        </Button>
      )}
      <Button className={size} icon={FolderSearch} onClick={locate(null)}>
        Locate…
      </Button>
      {choice && (
        <Button className={size} onClick={() => attempt(forgetLocation(choice))}>
          Forget this location
        </Button>
      )}
    </div>
  );
}

export function Whereabouts({ detail, overview }: { detail: Detail; overview?: Overview }): ReactNode {
  const { whereabouts, drift } = detail;
  return (
    <>
      {whereabouts.sentence && <p className="note">{whereabouts.sentence}</p>}
      {(whereabouts.canLocate || drift?.fix?.action === 'locate') && (
        <Locate detail={detail} overview={overview} />
      )}
      {whereabouts.worktrees.length > 0 && <Worktrees detail={detail} />}
    </>
  );
}
