// Decides how much of each change one commit, stash or tree holds.
import { basename } from 'node:path';
import { upsert } from '../../../shared/memo';
import { pace } from '../base/pace';
import type { Holder } from '../model/work';
import type { Edit } from '../repo/edits';
import { isUnderAny } from '../repo/objects';
import {
  amountsTo,
  HOLDING_SHARE,
  isExactCopy,
  partsHeld,
  resembles,
  type FileChange,
  type Parts,
  type Version,
} from './file-change';
import { lineageOf, type Lineages } from './lineage';
import { gainedPhrases, isReworded, isReworked, phrasesBroughtBy } from './rework';
import { Suspects, TELLING_LINES } from './suspects';

/** What one search found of one file's change. It names no contents, so it can be kept. */
export interface Evidence {
  /** The first of those that hold the most. */
  best: { holder: Holder; parts: Parts } | null;
  /** Every part that was seen anywhere, also on grounds too weak to name a holder. */
  seen: Set<number>;
  /** Whether the file itself has some later version. */
  isTouched: boolean;
  /** Whether a version was too large to compare, or lay past a cap. */
  isCapped: boolean;
  /** The first that carries the change on in other words. */
  reworkedIn: Holder | null;
  /** The last other file in which some of it was found. */
  movedTo?: string;
}

export interface Surroundings {
  /** Names that files have got since, by their old ones. */
  renames: Map<string, string>;
  /** The lines that another file of the checkpoint had. */
  savedLines: (path: string) => string[] | null | undefined;
  /** Whether the recorded commit has all these lines somewhere. */
  isBoilerplate: (lines: string[]) => Promise<boolean>;
  lineages: Lineages;
  /** Where rescues have written into the repo. What lies there is not the work come back. */
  copies: string[];
}

/** More than a file's own versions need, since files that are merely alike share many lines too. */
const SHARE_IN_OTHER_FILES = 2 / 3;

/** Fewer words and pairs than this can turn up in another file by chance. */
const TELLING_PHRASES = 9;

interface Match {
  /** In the file itself, under its old name or a new one. */
  own: Parts;
  elsewhere: Parts;
  hasGained: boolean;
}

export class Examiner {
  readonly evidence = new Map<string, Evidence>();
  readonly suspects: Suspects;
  private readonly byName = new Map<string, Set<FileChange>>();

  constructor(
    readonly changes: FileChange[],
    private readonly around: Surroundings,
    /** Whether to test every other file for the changes' words, which is slow. */
    readonly seeksWords = false,
  ) {
    this.suspects = new Suspects(changes);
    for (const change of changes) this.addName(change.file.path, change);
    for (const [from, path] of around.renames) this.followRename(from, path);
  }

  /** Whether this is an edit of a sought file. Edits must come oldest first, so that renames are followed. */
  isOwn({ from, path }: Pick<Edit, 'from' | 'path'>): boolean {
    this.followRename(from, path);
    return this.byName.has(from) || this.byName.has(path);
  }

  suspectsIn({ id, lines }: Version): Set<FileChange> {
    return new Set([...this.suspects.withId(id), ...this.suspects.withLines(lines ?? [])]);
  }

  evidenceOf({ file }: FileChange): Evidence {
    const nothing = { best: null, isTouched: false, isCapped: false, reworkedIn: null };
    return upsert(this.evidence, file.path, () => ({ ...nothing, seen: new Set() }));
  }

  /** A holder counts only for what it brought in itself, or an unrelated later commit would be named. */
  async examine(holder: Holder, edits: Edit<Version>[]): Promise<void> {
    const matches = new Map<FileChange, Match>();
    const matchOf = (change: FileChange): Match =>
      upsert(matches, change, () => ({ own: [], elsewhere: [], hasGained: false }));
    for (const edit of edits) {
      await pace();
      const owners = new Set([edit.from, edit.path].flatMap((name) => [...(this.byName.get(name) ?? [])]));
      for (const change of owners) this.matchOwn(change, edit, holder, matchOf(change));
      const { after } = edit;
      if (!after || isUnderAny(edit.path, this.around.copies)) continue;
      for (const change of this.suspectsIn(after))
        if (!owners.has(change)) await this.matchElsewhere(change, { ...edit, after }, matchOf(change));
      if (this.seeksWords) this.matchWords({ ...edit, after }, holder, owners);
    }
    for (const [change, { own, elsewhere, hasGained }] of matches) {
      if (!hasGained) continue;
      const together = [...new Set([...own, ...elsewhere])];
      const parts = amountsTo(SHARE_IN_OTHER_FILES, change, together) ? together : own;
      const evidence = this.evidenceOf(change);
      for (const part of together) evidence.seen.add(part);
      if (parts.length > (evidence.best?.parts.length ?? 0)) evidence.best = { holder, parts };
    }
  }

  private addName(name: string, change: FileChange): void {
    upsert(this.byName, name, () => new Set()).add(change);
  }

  private followRename(from: string, path: string): void {
    for (const change of this.byName.get(from) ?? [])
      if (change.file.kind !== 'deleted') this.addName(path, change);
  }

  private matchOwn(
    change: FileChange,
    { from, path, before, after }: Edit<Version>,
    holder: Holder,
    match: Match,
  ): void {
    const { file, text } = change;
    // A rename takes a file away from one name, and brings it to another.
    const isDeletion = file.kind === 'deleted';
    const now = isDeletion && path !== file.path ? null : after;
    const isArrival = from !== path && path === file.path;
    const held = partsHeld(change, now);
    const heldBefore = new Set(partsHeld(change, isArrival ? null : before));
    const evidence = this.evidenceOf(change);
    evidence.isTouched ||= now !== null;
    evidence.isCapped ||= Boolean(text && now?.isUnread && held.length === 0);
    if (held.some((part) => !heldBefore.has(part))) match.hasGained = true;
    if (held.length > match.own.length) match.own = held;
    if (
      !evidence.reworkedIn &&
      !amountsTo(1, change, held) &&
      isReworked(change, before, now, lineageOf(this.around.lineages, holder)) &&
      !amountsTo(HOLDING_SHARE, change, [...heldBefore])
    )
      evidence.reworkedIn = holder;
  }

  /** For a file that was renamed, and formatted or reworded too. */
  private matchWords(
    { path, before, after }: Edit<Version> & { after: Version },
    holder: Holder,
    owners: Set<FileChange>,
  ): void {
    if (!after.lines) return;
    const gained = gainedPhrases(this.around.savedLines(path) ?? before?.lines ?? [], after.lines);
    for (const change of this.changes) {
      if (
        owners.has(change) ||
        phrasesBroughtBy(change).size < TELLING_PHRASES ||
        !isReworded(change, gained)
      )
        continue;
      // Where its very lines are there, those have decided.
      if (amountsTo(HOLDING_SHARE, change, partsHeld(change, after))) continue;
      const evidence = this.evidenceOf(change);
      if (!evidence.reworkedIn) Object.assign(evidence, { reworkedIn: holder, movedTo: path });
    }
  }

  private async matchElsewhere(
    change: FileChange,
    { path, before, after }: Edit<Version> & { after: Version },
    match: Match,
  ): Promise<void> {
    const { file, text } = change;
    const saved = this.around.savedLines(path);
    const take = (parts: Parts): void => {
      match.elsewhere = match.elsewhere.concat(parts);
      this.evidenceOf(change).movedTo = path;
      match.hasGained = true;
    };
    if (isExactCopy(change, after)) {
      // Empty files are all alike, so only one that has moved with its folder is known again.
      const isTelling =
        file.size > 0 || (!before && saved === undefined && basename(path) === basename(file.path));
      if (isTelling && !(before && isExactCopy(change, before))) take(partsHeld(change, after));
      return;
    }
    if (!text || !after.lines) return;

    const addedIn = (version: Version | null): Parts =>
      partsHeld(change, version).filter((index) => text.changed[index]?.isAdded);
    const held = addedIn(after);
    const isPartial = held.length < addedIn({ ...after, id: file.hash ?? '' }).length;
    const old = new Set([
      ...addedIn(before),
      ...(saved && isPartial ? addedIn({ ...after, lines: saved }) : []),
    ]);
    const gained = held.filter((part) => !old.has(part));
    const isRenamed = !before && resembles(text.lines, after.lines);
    if (gained.length === 0) return;
    if (gained.length < TELLING_LINES && !isRenamed) {
      // A new file can be this one, renamed and much extended. It is too little to tell either way.
      if (!before && saved === undefined) for (const part of gained) this.evidenceOf(change).seen.add(part);
    } else if (isRenamed && !isPartial) take(partsHeld(change, after));
    else if (!(await this.around.isBoilerplate(gained.map((index) => text.changed[index]?.text ?? ''))))
      take(isRenamed ? partsHeld(change, after) : gained);
  }
}
