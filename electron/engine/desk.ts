import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { Preferences } from '../../shared/settings';
import { Catalog } from './catalog/catalog';
import type { Entry } from './tasks/entries';
import type { Check } from './checks/check';
import { Checker } from './checks/checker';
import type { WorktreeReader } from './git/worktree-reader';
import { CLEAN_FINGERPRINT } from './git/fingerprint-hash';
import { snapshotKey, SnapshotStore } from './snapshots/store';
import { takeSnapshot } from './snapshots/take';
import { isHandoffPath } from './formats';
import type { JsonFile } from './store/json-file';
import { openSettings, preferencesOf, type Settings } from './store/settings';
import { openStates, type Mark, type States } from './store/states';
import { causeOf, NoMatchError } from '../common/errors';
import { dataFolder } from '../common/paths';
import { isTrusted } from './trust';

interface DeskEvents {
  /** These entries came, went or changed. */
  entries: [ids: string[]];
  checked: [ids: string[]];
  notices: [];
}

/** Ties the engine's parts together. The window and the command line each hold one. */
export class Desk extends EventEmitter<DeskEvents> {
  readonly dataFolder = dataFolder();
  readonly notices = new Set<string>();
  readonly settings: JsonFile<Settings>;
  readonly states: JsonFile<States>;
  readonly snapshots: SnapshotStore;
  readonly catalog: Catalog;
  readonly checker: Checker;
  /** The window takes snapshots of all handoffs, `check` of its one, and no other command of any. */
  takesSnapshotOf: (entry: Entry) => boolean = () => false;
  beforeCheck: (folder: string) => Promise<void> = () => Promise.resolve();

  constructor() {
    super();
    const { dataFolder, notify: onNotice } = this;
    const settings = (this.settings = openSettings(dataFolder, onNotice));
    const states = (this.states = openStates(dataFolder, onNotice));
    this.snapshots = new SnapshotStore(join(dataFolder, 'snapshots'), onNotice);
    this.catalog = new Catalog({
      dataFolder,
      settings,
      states,
      onNotice,
      onEntries: (ids) => this.emit('entries', ids),
    });
    this.checker = new Checker({
      isHandoffPath,
      isTrusted: (worktree, programs) => isTrusted(settings.value, worktree, programs),
      snapshotOf: (handoff) => this.snapshots.read(snapshotKey(handoff)),
      hasSnapshot: ({ handoff }) => this.snapshots.has(snapshotKey(handoff)),
      entriesIn: (folder) => this.catalog.byFolder.get(folder) ?? [],
      prepare: (folder) => this.beforeCheck(folder),
      onChecked: (ids) => this.emit('checked', ids),
      onMatch: (entry, reader) => this.snapshot(entry, reader),
    });
  }

  readonly notify = (notice: string): void => {
    if (!this.notices.has(notice) && this.notices.add(notice)) this.emit('notices');
  };

  dismissNotices(): void {
    this.notices.clear();
    this.emit('notices');
  }

  get preferences(): Preferences {
    return preferencesOf(this.settings.value);
  }

  entry(id: string): Entry {
    const entry = this.catalog.entries.get(id);
    if (!entry) throw new NoMatchError('That handoff is no longer there.');
    return entry;
  }

  /** The entry with a result from a check that began just now. */
  async checkAfresh(id: string): Promise<{ entry: Entry; check: Check }> {
    for (;;) {
      const { folder } = this.entry(id);
      if (folder) await this.checker.checkNow(folder, id);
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

  private async snapshot(entry: Entry, reader: WorktreeReader): Promise<void> {
    if (
      entry.handoff.recorded.fingerprint === CLEAN_FINGERPRINT ||
      !this.preferences.snapshots ||
      !this.takesSnapshotOf(entry)
    )
      return;
    try {
      await takeSnapshot(entry.handoff, reader, this.snapshots);
    } catch (error) {
      this.notify(
        `No snapshot was taken of ${reader.worktree.root}: ${causeOf(error).replace(/^.* could not be saved: |\.$/g, '')}.`,
      );
    }
  }
}
