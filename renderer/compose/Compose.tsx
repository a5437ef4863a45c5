import './compose.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Form, RepoChoice } from '../../shared/draft';
import { clip } from '../../shared/wording';
import { showAdded } from '../commands/actions';
import { isMac } from '../engine/call';
import { queries } from '../engine/queries';
import { attempt, showError, toast } from '../state/feedback';
import { closeDialog, useView } from '../state/view';
import { Button } from '../ui/Button';
import { Failure, Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { bringBack, discard, useDiscarded } from './discard';
import { isBlank, keepDraft, loadDraft, NOTHING_TYPED, useDraft, type Typed } from './draft';
import { RepoField } from './RepoField';
import { Superseded, useSuperseded } from './Superseded';
import { messageOf, writeHandoff } from './write';

type FieldName = Exclude<keyof Form, 'keepsBoth'>;

const TITLE = 'New handoff';

const OPTIONAL: [name: FieldName, label: string, placeholder: string][] = [
  ['goal', 'Goal', 'What the work is for'],
  ['gates', 'Gates', 'Commands that must pass, one a line'],
  ['decisions', 'Decisions', 'What is settled, one a line'],
  ['gotchas', 'Gotchas', 'What to beware of, one a line'],
];

interface Field {
  id: string;
  value: string;
  readOnly: boolean;
  onFocus: () => void;
  onChange: (event: { target: { value: string } }) => void;
}

interface Props {
  /** The worktree that a blank form starts with. */
  near: string | null;
  /** Set where `near` outranks the repo of a draft that was kept. */
  isChosen?: boolean;
}

function useRepo({ near, isChosen }: Props): [RepoChoice | null, (repo: RepoChoice) => void] {
  const repos = useQuery(queries.repos()).data;
  const [repo, setRepo] = useState(() => {
    const kept = useDraft.getState();
    return isChosen || isBlank(kept.form) ? undefined : (kept.repo ?? undefined);
  });
  const [isSettled, setSettled] = useState(repo !== undefined);
  // The first list of repos gives the default, and no later one changes it.
  if (repos && !isSettled) {
    setSettled(true);
    setRepo(repos.find(({ path }) => path === near) ?? (repos.length === 1 ? repos[0] : undefined));
  }
  return [repo ?? null, setRepo];
}

function Editor(props: Props): ReactNode {
  const form = useDraft((draft) => draft.form);
  const [repo, setRepo] = useRepo(props);
  const isOpen = (): boolean => useView.getState().dialog?.kind === 'compose';
  const discarded = useDiscarded(({ drafts }) => drafts);
  // Each answer reads the repo, so it is asked for as the user goes from field to field, and not as they type.
  const [settledForm, setSettledForm] = useState(form);
  const foreseen = useSuperseded(repo?.id ?? null, isBlank(form) ? form : settledForm);
  const write = useMutation({
    mutationFn: (isForced: boolean) => writeHandoff({ form, repo }, shown, isForced),
    onSuccess: (result) => {
      const { written } = result;
      if (!written) return isOpen() || toast('Nothing was written. The draft is kept.', 'error');
      if (isOpen()) closeDialog();
      const message = written.id ? '' : messageOf(result);
      attempt(Promise.all([keepDraft(NOTHING_TYPED), showAdded({ ...written, message })]));
    },
    onError: (error) => isOpen() || showError(error),
  });
  const shown: string[] = write.data?.superseded.length ? write.data.superseded : foreseen;
  const objections = write.data && !write.data.written ? write.data.objections : [];
  const canWrite =
    repo !== null && form.title.trim() !== '' && form.nextStep.trim() !== '' && !write.isPending;

  const change = (part: Partial<Typed>): void => {
    if (part.repo) setRepo(part.repo);
    write.reset();
    attempt(keepDraft({ repo, ...part }));
  };
  const field = (name: FieldName): Field => ({
    id: name,
    value: form[name],
    readOnly: write.isPending,
    onFocus: () => setSettledForm(form),
    onChange: ({ target }) => change({ form: { ...form, [name]: target.value } }),
  });
  // On the window, since a button that was just disabled leaves the focus nowhere.
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(isMac ? event.metaKey : event.ctrlKey)) return;
    event.preventDefault();
    if (canWrite && !event.repeat) return write.mutate(false);
    const missing = repo ? (['title', 'nextStep'] as const).find((name) => !form[name].trim()) : 'repo';
    if (missing) document.getElementById(missing)?.focus();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  return (
    <Dialog title={TITLE} className="compose" staysOnBackdrop>
      <div className="dialog-body">
        <RepoField
          repo={repo}
          onChange={(chosen) => change({ repo: chosen, form: { ...form, keepsBoth: false } })}
        />
        <label htmlFor="title">Title</label>
        <input {...field('title')} required placeholder="What the work is" data-autofocus />
        <label htmlFor="nextStep">Next step</label>
        <textarea {...field('nextStep')} required placeholder="The one thing to do first" />
        <h3 className="note">Optional</h3>
        {OPTIONAL.flatMap(([name, label, placeholder]) => [
          <label key={label} htmlFor={name}>
            {label}
          </label>,
          <textarea key={name} {...field(name)} placeholder={placeholder} />,
        ])}
      </div>
      {shown.length > 0 && (
        <Superseded
          ids={shown}
          keepsBoth={form.keepsBoth ?? false}
          onChange={(isTicked) => attempt(keepDraft({ repo, form: { ...form, keepsBoth: isTicked } }))}
        />
      )}
      {isBlank(form) && discarded.length > 0 && (
        <p className="note discarded">
          Bring back a discarded draft:
          {discarded.map((draft, index) => (
            <button
              key={index}
              type="button"
              className="link"
              onClick={() => attempt(bringBack(draft).then(() => draft.repo && setRepo(draft.repo)))}
            >
              {clip(draft.form.title.trim() || 'Untitled', 40)}
            </button>
          ))}
        </p>
      )}
      {(write.error ?? objections.length > 0) && (
        <div className="compose-problems" role="alert" tabIndex={0}>
          {write.error ? <Failure text={write.error.message} /> : <Warnings warnings={objections} />}
        </div>
      )}
      <div className="dialog-foot">
        <p className="grow note">
          {isBlank(form)
            ? 'Goes to ~/.mstack/handoffs. The repo is not changed.'
            : 'The draft is kept if you close this.'}
        </p>
        {!isBlank(form) && (
          <Button disabled={write.isPending} onClick={() => discard({ form, repo })}>
            Discard
          </Button>
        )}
        <Button tone="primary" disabled={!canWrite} onClick={() => write.mutate(objections.length > 0)}>
          {objections.length > 0 ? 'Write anyway' : 'Write handoff'}
        </Button>
      </div>
    </Dialog>
  );
}

export function Compose(props: Props): ReactNode {
  const isLoaded = useDraft((draft) => draft.isLoaded);
  useEffect(() => void (isLoaded || attempt(loadDraft())), [isLoaded]);
  if (isLoaded) return <Editor {...props} />;
  return (
    <Dialog title={TITLE} className="compose">
      <p className="dialog-body muted">Reading your draft…</p>
    </Dialog>
  );
}

// Read ahead, so that the form takes keys from the moment that it opens.
loadDraft().catch(() => undefined);
