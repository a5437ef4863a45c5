/**
 * The store's upgrades, in order. Each table has one owner: `Contents`, `CheckpointStore` (with `notes`), `Pointers`,
 * `HandoffCopies`, `TaskStore` (with `revisions` and `texts`), `OldMarks` and `TipMemory`.
 */
export const UPGRADES = [
  `
  CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE checkpoints (
    id TEXT PRIMARY KEY,
    place REAL NOT NULL,
    root TEXT NOT NULL,
    repo TEXT NOT NULL,
    isApart INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    day REAL NOT NULL,
    stake INTEGER NOT NULL DEFAULT 0,
    header TEXT NOT NULL,
    pages TEXT NOT NULL,
    sequel TEXT,
    settled TEXT
  );
  CREATE INDEX in_order ON checkpoints (place);
  CREATE INDEX by_root ON checkpoints (root, isApart, place);
  CREATE INDEX by_repo ON checkpoints (repo, place);
  CREATE INDEX unfollowed ON checkpoints (root, place) WHERE sequel IS NULL AND NOT isApart;
  CREATE INDEX at_stake ON checkpoints (root, place) WHERE stake > 0;
  CREATE TABLE pointers (key TEXT PRIMARY KEY, checkpoint TEXT NOT NULL, pointer TEXT NOT NULL, unneededSince TEXT);
  CREATE TABLE copies (key TEXT PRIMARY KEY, copy TEXT NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE tasks (id TEXT PRIMARY KEY, mark TEXT NOT NULL, edition INTEGER NOT NULL);
  CREATE TABLE revisions (
    key TEXT PRIMARY KEY,
    task TEXT NOT NULL,
    file TEXT NOT NULL,
    folder TEXT,
    snapshot TEXT,
    isRestored INTEGER NOT NULL,
    revision TEXT NOT NULL,
    edition INTEGER NOT NULL
  );
  CREATE INDEX of_task ON revisions (task);
  CREATE INDEX of_file ON revisions (file);
  CREATE INDEX in_folder ON revisions (folder);
  CREATE INDEX of_snapshot ON revisions (snapshot);
  CREATE INDEX restored ON revisions (key) WHERE isRestored;
  CREATE INDEX by_edition ON revisions (edition);
  CREATE TABLE texts (revision TEXT NOT NULL, path TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (revision, path));
  CREATE TABLE old_marks (key TEXT PRIMARY KEY, mark TEXT NOT NULL);
  `,
  'CREATE TABLE tips (key TEXT PRIMARY KEY, sighting TEXT NOT NULL)',
];
