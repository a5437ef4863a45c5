import { useQuery } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RepoChoice, RepoFacts } from '../../shared/draft';
import { count, shortSha } from '../../shared/wording';
import { askForPlace } from '../commands/actions';
import { trust } from '../commands/settings';
import { keys, queries, queryClient, refetch } from '../engine/queries';
import { attempt, toast } from '../state/feedback';
import { Button } from '../ui/Button';
import { useShortPath } from '../ui/HomePath';

function summarize({ branch, commit, upstream, uncommitted, stashes, worktrees }: RepoFacts): string {
  return [
    `${branch} at ${shortSha(commit)}`,
    upstream ? `${upstream.ahead} ahead of ${upstream.name}, ${upstream.behind} behind` : 'no upstream',
    count(uncommitted.length, 'uncommitted file'),
    stashes.length > 0 && count(stashes.length, 'stash', 'stashes'),
    worktrees.length > 0 && count(worktrees.length, 'other worktree'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function Facts({ repo, onTrusted }: { repo: string; onTrusted: () => void }): ReactNode {
  const { data: facts, error } = useQuery(queries.repoFacts(repo));
  const trustIt = (): void =>
    attempt(
      trust(repo)
        .then(() => refetch(keys.repos))
        .then(onTrusted),
    );
  if (error) return <p className="note amber toned">{error.message}</p>;
  if (!facts) return <p className="note">Reading the repo…</p>;
  if (!('untrusted' in facts)) return <p className="note">{summarize(facts)}</p>;
  return (
    <div className="callout amber untrusted">
      <p className="grow">{facts.untrusted}</p>
      <Button icon={ShieldCheck} onClick={trustIt}>
        Trust this repo
      </Button>
    </div>
  );
}

interface RepoFieldProps {
  repo: RepoChoice | null;
  onChange: (repo: RepoChoice) => void;
}

export function RepoField({ repo, onChange }: RepoFieldProps): ReactNode {
  const short = useShortPath();
  const known = useQuery(queries.repos()).data ?? [];
  // The chosen one stays on show even if it has gone, and its facts say so.
  const repos = !repo || known.some(({ id }) => id === repo.id) ? known : [repo, ...known];
  const choose = (among: RepoChoice[] | undefined, wanted: string | undefined): boolean => {
    const found = among?.find(({ id }) => id === wanted);
    if (found) onChange(found);
    return found !== undefined;
  };
  const add = async (): Promise<void> => {
    const added = await askForPlace('folder');
    if (!added) return;
    await refetch(keys.repos);
    if (!choose(queryClient.getQueryData(queries.repos().queryKey), added.repo))
      toast('That folder is not in a git repo that we list, so the repo above stays as it was.');
  };
  return (
    <>
      <label htmlFor="repo">Repo</label>
      <div className="buttons">
        <select
          id="repo"
          className="grow"
          value={repo?.id ?? ''}
          onChange={({ target }) => choose(repos, target.value)}
        >
          {!repo && <option value="">{repos.length > 0 ? 'Choose a repo' : 'No repo is known yet'}</option>}
          {repos.map(({ id, path }) => (
            <option key={id} value={id}>
              {short(path)}
            </option>
          ))}
        </select>
        <Button onClick={() => attempt(add())}>Add…</Button>
      </div>
      {repo ? (
        <Facts repo={repo.id} onTrusted={() => onChange(repo)} />
      ) : (
        <p className="note">{repos.length > 0 ? 'Choose one, or add another.' : 'Add one first.'}</p>
      )}
    </>
  );
}
