import { hasErrors, isOpen } from '../../../shared/handoff';
import { hasDrifted } from '../../../shared/verdict';
import type { Entry } from '../tasks/entries';
import type { Desk } from '../desk';

export interface News {
  kind: 'new' | 'lost' | 'drift';
  entry: Entry;
  text: string;
}

/** An agent that mends its handoff saves it several times. */
const REWRITE_QUIET_MS = 60_000;

/** Reports what happens from now on. The first result for each handoff only sets its baseline. */
export function followNews(desk: Desk, onNews: (news: News) => void): void {
  const startedAt = Date.now();
  const seen = new Set<string>();
  const announcedAt = new Map<string, number>();
  const known = new Map<string, { isDrifted: boolean; isLost: boolean | undefined }>();

  desk.on('entries', (ids) => {
    for (const entry of ids.flatMap((id) => desk.catalog.entries.get(id) ?? [])) {
      const { id, handoff, markKey, state } = entry;
      if (seen.has(markKey)) continue;
      seen.add(markKey);
      const isHalfWritten = hasErrors(handoff.problems) && !handoff.nextStep;
      const isRewrite = Date.now() - (announcedAt.get(id) ?? 0) < REWRITE_QUIET_MS;
      const isFresh = handoff.savedAt >= startedAt && handoff.savedAt <= Date.now() + REWRITE_QUIET_MS;
      if (!isFresh || isHalfWritten || isRewrite || state !== 'pending') continue;
      announcedAt.set(id, Date.now());
      onNews({ kind: 'new', entry, text: handoff.nextStep ?? '' });
    }
  });

  desk.on('checked', (ids) => {
    for (const entry of ids.flatMap((id) => desk.catalog.entries.get(id) ?? [])) {
      const check = desk.checker.resultFor(entry);
      if (!check || check.drift.verdict === 'unknown' || !isOpen(entry.state)) continue;
      const before = known.get(entry.markKey);
      const now = {
        isDrifted: hasDrifted(check.drift.verdict),
        isLost: check.work ? check.work.fate === 'lost' : before?.isLost,
      };
      known.set(entry.markKey, now);
      if (now.isLost && before?.isLost === false)
        onNews({ kind: 'lost', entry, text: check.work?.sentence ?? '' });
      if (now.isDrifted && before?.isDrifted === false)
        onNews({ kind: 'drift', entry, text: check.drift.summary });
    }
  });
}
