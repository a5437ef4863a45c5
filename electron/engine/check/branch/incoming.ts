// What a task's branch has changed, and what its base and its upstream have changed that it lacks.
import type { Incoming } from '../../model/branch';
import { statusOf, type Edit } from '../../repo/edits';
import type { History } from './history';
import type { BaseTip } from './merge';
import type { Tips } from './tips';

/** The tips of the one base that it was started from: the one that it parted from last. */
function ownBase(bases: BaseTip[], tip: string, { graph }: History): BaseTip[] {
  const distanceOf = (base: BaseTip): number => graph.apart(base.tip, tip)?.ahead ?? Infinity;
  const [nearest] = bases.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  return bases.filter(({ name }) => name === nearest?.name);
}

const editsSince = async (fork: string | null, to: string, history: History): Promise<Edit[]> =>
  fork && fork !== to ? history.repo.editsBetween(fork, to) : [];

export async function incomingOf(
  { tip: own, recorded, upstream, bases }: Tips,
  history: History,
): Promise<{ incoming: Incoming[]; ownPaths: string[] }> {
  const { graph } = history;
  const tip = own ?? recorded;
  if (!tip) return { incoming: [], ownPaths: [] };
  const base = ownBase(bases, tip, history);
  const all = [...base, ...(upstream ? [{ ref: upstream.name, tip: upstream.tip }] : [])];
  // Of a base here and as fetched, the one that is further on says it all.
  const ahead = all.filter(
    (each, index) =>
      !graph.holds(tip, each.tip) &&
      !all.some((other, at) => (other.tip === each.tip ? at < index : graph.holds(other.tip, each.tip))),
  );
  const incoming = ahead.map(async ({ ref, tip: to }): Promise<Incoming | []> => {
    const from = graph.fork(to, tip);
    const [theirs, ours] = await Promise.all([editsSince(from, to, history), editsSince(from, tip, history)]);
    const versions = new Map(ours.map(({ path, after }) => [path, after?.oid ?? null]));
    const files = theirs
      .filter(({ path, after }) => versions.get(path) !== (after?.oid ?? null))
      .map((edit) => ({ path: edit.path, status: statusOf(edit) }));
    return from && files.length > 0 ? { ref, range: { from, to }, files, ours: [...versions.keys()] } : [];
  });
  const start =
    recorded &&
    base
      .map((each) => graph.fork(each.tip, recorded))
      .reduce((latest, fork) => (latest && (!fork || graph.holds(latest, fork)) ? latest : fork), null);
  const [lists, edits] = await Promise.all([
    Promise.all(incoming),
    recorded ? editsSince(start, recorded, history) : [],
  ]);
  return { incoming: lists.flat(), ownPaths: edits.map(({ path }) => path) };
}
