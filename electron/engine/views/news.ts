import { isOpen } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import type { News } from '../../../shared/rows';
import { hasDrifted } from '../../../shared/verdict';
import { batched } from '../../common/timing';
import { statOf } from '../base/files';
import { badgeOf, hasLostWork, shownAlarm } from '../check/standing';
import type { Desk } from '../desk/desk';
import { isHalfWritten } from '../model/handoff';
import { isSnoozed, type Entry } from '../tasks/entry';
import { driftSummary } from './wording/drift';
import { lossSentence } from './wording/loss';

/** An agent that corrects its handoff saves it several times. */
const REWRITE_QUIET_MS = 60_000;
/** Long enough for a rebase or a stash to pass through its states. */
const GATHER_MS = 1000;
const PREFERENCES = { new: 'notifyNew', lost: 'notifyLost', drift: 'notifyDrift' } as const;

/** Gathers the news that the user has asked for, and passes on each kind's that still holds. */
function gatherer(
  desk: Desk,
  own: ReadonlySet<string>,
  onNews: (news: News[]) => void,
): (kind: News['kind'], entry: Entry, text: string) => void {
  const waiting: News[] = [];
  const holds = ({ kind, id }: News): boolean => {
    const entry = desk.catalog.entries.get(id);
    if (kind === 'new') return !own.has(entry?.handoff.id ?? id) && !entry?.mark.restored;
    return kind !== 'lost' || (entry !== undefined && hasLostWork(entry, desk.results.of(entry)));
  };
  const flush = batched(() => {
    for (const news of groupBy(waiting.splice(0).filter(holds), ({ kind }) => kind).values()) onNews(news);
  }, GATHER_MS);
  return (kind, { id, handoff, repo }, text) => {
    if (!desk.preferences[PREFERENCES[kind]]) return;
    waiting.push({ kind, id, title: handoff.title, repoName: repo?.name ?? null, text });
    flush();
  };
}

/** Reports what happens from now on. The first result for each handoff is no news. */
export function followNews(desk: Desk, own: ReadonlySet<string>, onNews: (news: News[]) => void): void {
  const tell = gatherer(desk, own, onNews);
  const startedAt = Date.now();
  const seen = new Set<string>();
  const announcedAt = new Map<string, number>();
  /** By task, the id of its row, while that waits to be resumed. */
  const waiting = new Map<string, string | null>();
  const known = new Map<string, { isDrifted: boolean | undefined; alarms: string[] | undefined }>();

  desk.on('entries', (ids) => {
    for (const entry of ids.flatMap((id) => desk.catalog.entries.get(id) ?? [])) {
      const { id, handoff, state, kept, revision } = entry;
      // An edit to a handoff that waits already, such as a ticked box, is no news.
      const isEdit = waiting.get(revision.task) === id;
      if (!entry.supersededBy && !isHalfWritten(handoff))
        waiting.set(revision.task, state === 'pending' ? id : null);
      if (seen.has(revision.key) || kept) continue;
      seen.add(revision.key);

      const isRewrite = Date.now() - (announcedAt.get(revision.task) ?? 0) < REWRITE_QUIET_MS;
      const isFresh = handoff.savedAt >= startedAt && handoff.savedAt <= Date.now() + REWRITE_QUIET_MS;
      if (!isFresh || isHalfWritten(handoff) || isEdit || isRewrite || state !== 'pending') continue;
      // It was there before the user added its place, showed it again or turned its source on.
      if (handoff.savedAt <= (statOf(desk.settings.path)?.mtimeMs ?? 0)) continue;
      announcedAt.set(revision.task, Date.now());
      tell('new', entry, handoff.nextStep ?? '');
    }
  });

  desk.on('checked', (ids) => {
    for (const entry of ids.flatMap((id) => desk.catalog.entries.get(id) ?? [])) {
      const check = desk.results.of(entry);
      if (!check || (check.drift.verdict === 'unknown' && !check.removals)) continue;
      const before = known.get(entry.revision.key);
      const alarm = shownAlarm(entry, check);
      const now = {
        isDrifted:
          check.drift.verdict === 'unknown'
            ? before?.isDrifted
            : hasDrifted(badgeOf({ ...check, isOutdated: false })),
        alarms:
          check.removals?.flatMap(({ isAlarm, before }) => (isAlarm ? before.id : [])) ?? before?.alarms,
      };
      known.set(entry.revision.key, now);
      if (alarm && (before?.alarms ? !before.alarms.includes(alarm.before.id) : alarm.since >= startedAt))
        tell('lost', entry, lossSentence(alarm));
      if (now.isDrifted && isOpen(entry.state) && !isSnoozed(entry) && before?.isDrifted === false)
        tell('drift', entry, driftSummary(check.drift));
    }
  });
}
