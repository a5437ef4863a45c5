import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { IGNORED_STAY, type ExportContents } from '../../shared/transfer';
import { shortSha } from '../../shared/wording';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { toast } from '../state/feedback';
import { closeDialog, isShowing, type OpenDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Failure, Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { useShowMore } from '../ui/ShowMore';
import { Facts } from './Facts';

const ITEMS_PER_STEP = 6;

function Items({ items, noun }: { items: { text: string; note: string }[]; noun: string }): ReactNode {
  const [shown, more] = useShowMore(items, ITEMS_PER_STEP, noun);
  if (items.length === 0) return null;
  return (
    <>
      <ul className="lines">
        {shown.map(({ text, note }, index) => (
          <li key={index}>
            <span className="grow truncate" title={text}>
              {text}
            </span>
            <span className="muted">{note}</span>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function Contents({
  title,
  facts,
  commits,
  files,
  secrets,
  warnings,
  children,
}: ExportContents & { children: ReactNode }): ReactNode {
  const below = {
    Commits: (
      <Items
        noun="commit"
        items={commits.map(({ sha, subject }) => ({ text: subject, note: shortSha(sha) }))}
      />
    ),
    Uncommitted: <Items noun="file" items={files.map(({ path, note }) => ({ text: path, note }))} />,
  };
  return (
    <>
      <strong>{title}</strong>
      {children}
      <Warnings warnings={secrets ? [secrets, ...warnings] : warnings} />
      <Facts facts={facts} below={below} />
      <p className="note">The file is not encrypted. {IGNORED_STAY}</p>
    </>
  );
}

export function Export({ dialog }: { dialog: Extract<OpenDialog, { kind: 'export' }> }): ReactNode {
  const { id } = dialog;
  const [isChosen, setChosen] = useState(false);
  const asLeft = useQuery(queries.exportContents(id, false));
  // With no snapshot of how it was left, the work as it is now is all that there is to take.
  const withLaterWork = isChosen || asLeft.isError;
  const asNow = useQuery({ ...queries.exportContents(id, true), enabled: withLaterWork });
  const { data: contents, error } = withLaterWork ? asNow : asLeft;
  const shown = contents ?? (error ? undefined : asLeft.data);
  const save = useMutation({
    mutationFn: (name: string) => call('export.pick', { id, name, withLaterWork }),
    onSuccess: (saved) => {
      if (saved && isShowing(dialog)) closeDialog();
      if (saved) toast([saved.message, ...saved.warnings].join(' '));
    },
    onError: ({ message }) => isShowing(dialog) || toast(message, 'error'),
  });
  const failure = error ?? save.error;
  return (
    <Dialog title="Export task" className="transfer" staysOnBackdrop>
      <div className="dialog-body" tabIndex={0}>
        {failure && <Failure text={failure.message} />}
        {shown ? (
          <Contents {...shown}>
            {shown.laterWork && (
              <label className="later-work">
                <input
                  type="checkbox"
                  checked={withLaterWork}
                  disabled={asLeft.isError || save.isPending}
                  onChange={({ target }) => setChosen(target.checked)}
                />
                Include the work since the handoff: {shown.laterWork}
              </label>
            )}
          </Contents>
        ) : (
          !error && <p className="muted">Checking the repo…</p>
        )}
      </div>
      <div className="dialog-foot">
        <Button data-autofocus onClick={closeDialog}>
          Cancel
        </Button>
        <Button
          tone="primary"
          disabled={!contents || save.isPending}
          onClick={() => contents && save.mutate(contents.name)}
        >
          {contents?.secrets ? 'Export anyway…' : 'Export…'}
        </Button>
      </div>
    </Dialog>
  );
}
