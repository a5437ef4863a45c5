import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Preferences } from '../../../shared/settings';
import { causeOf } from '../../common/errors';
import { dataFolder } from '../../common/paths';
import { Catalog } from '../catalog/catalog';
import { EVERYTHING, type Scope } from '../catalog/scope';
import type { Check } from '../checks/check';
import { Checker, type CheckRequest } from '../checks/checker';
import { GitError } from '../git/errors';
import type { WorktreeReader } from '../git/worktree-reader';
import { snapshotKey } from '../model/baseline';
import type { Snapshot } from '../snapshots/manifest';
import { SnapshotStore } from '../snapshots/store';
import { takeSnapshot } from '../snapshots/take';
import type { JsonFile } from '../store/json-file';
import { openSettings, preferencesOf, type Settings } from '../store/settings';
import { openStates, type Mark, type States } from '../store/states';
import { NotSavedError } from '../store/write';
import type { Entry } from '../tasks/entries';
import { wordObstacle } from '../wording/obstacle';
import { Notices } from './notices';
import { isTrusted } from './trust';

interface DeskEvents {
  /** These entries came, went or changed. */
  entries: [ids: string[]];
  checked: [ids: string[]];
}

export interface DeskOptions {
  scope?: Scope;
  notices?: Notices;
  /** Stops every git call that the desk makes. */
  signal?: AbortSignal;
}

export interface Checked {
  entry: Entry;
  check: Check;
}

/** The handoffs of one scope, with their checks and the user's stored data. */
export class Desk extends EventEmitter<DeskEvents> {
  readonly dataFolder = dataFolder();
  readonly notices: Notices;
  readonly signal: AbortSignal | undefined;
  readonly settings: JsonFile<Settings>;
  readonly states: JsonFile<States>;
  readonly snapshots: SnapshotStore;
  readonly catalog: Catalog;
  readonly checker: Checker;

  constructor({ scope = EVERYTHING, notices = new Notices(), signal }: DeskOptions = {}) {
    super();
    const { dataFolder } = this;
    this.signal = signal;
    const onNotice = (this.notices = notices).add;
    const settings = (this.settings = openSettings(dataFolder, onNotice));
    const states = (this.states = openStates(dataFolder, onNotice));
    const snapshots = (this.snapshots = new SnapshotStore(join(dataFolder, 'snapshots'), onNotice));
    this.catalog = new Catalog({
      scope,
      dataFolder,
      settings,
      states,
      signal,
      onNotice,
      onEntries: (ids) => this.emit('entries', ids),
    });
    this.checker = new Checker({
      signal,
      snapshots,
      isTrusted: (worktree, programs) => isTrusted(settings.value, worktree, programs),
      entriesIn: (folder) => this.catalog.byFolder.get(folder) ?? [],
      takeSnapshot: (entry, reader) => this.takeSnapshot(entry, reader),
      onChecked: (ids) => this.emit('checked', ids),
    });
  }

  get preferences(): Preferences {
    return preferencesOf(this.settings.value);
  }

  entry(id: string): Entry {
    const entry = this.catalog.entries.get(id);
    if (!entry) throw new DeskError('not-found', 'That handoff is no longer there.');
    return entry;
  }

  snapshotOf({ baseline }: Entry): Snapshot | null {
    return this.snapshots.read(snapshotKey(baseline));
  }

  /** The entry with a full result, from a check that began just now. */
  async checkAfresh(id: string, requestFor: (folder: string) => CheckRequest = () => ({})): Promise<Checked> {
    for (;;) {
      const { folder } = this.entry(id);
      if (folder) {
        const { inFull = [], ...request } = requestFor(folder);
        await this.checker.check(folder, { ...request, urgency: 'now', inFull: [...inFull, id] });
      }
      const entry = this.entry(id);
      // There is no result if the handoff was rewritten meanwhile.
      const check = this.checker.resultFor(entry);
      if (check) return { entry, check };
    }
  }

  async mark(ids: string[], change: Mark): Promise<void> {
    const keys = ids.flatMap((id) => this.catalog.entries.get(id)?.markKey ?? []);
    await this.states.update((states) => ({
      ...states,
      marks: {
        ...states.marks,
        ...Object.fromEntries(keys.map((key) => [key, { ...states.marks[key], ...change }])),
      },
    }));
    await this.catalog.rearrange();
  }

  private async takeSnapshot({ baseline }: Entry, reader: WorktreeReader): Promise<void> {
    const { root, signal } = reader.worktree;
    if (baseline.tree.kind === 'unknown' || baseline.tree.isClean || !this.preferences.snapshots) return;
    try {
      await takeSnapshot(baseline, reader, this.snapshots);
    } catch (error) {
      signal?.throwIfAborted();
      const cause =
        error instanceof GitError
          ? wordObstacle(error.fault).summary
          : causeOf(error instanceof NotSavedError ? error.cause : error);
      this.notices.add(`No snapshot was taken of ${root}: ${cause}.`);
    }
  }
}
